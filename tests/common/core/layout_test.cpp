// Reads the source, to keep the rules portable and the includes pointing one way.
#include <regex>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace orbcade {
namespace {

// Each line of code under `folder` that matches, outside the files that `exempt` matches.
std::string offences(std::string_view folder, const char* banned, const char* exempt = "^$") {
  const std::regex pattern(banned);
  const std::regex exemption(exempt);
  std::string found;
  int files = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(testing::source_root() / folder)) {
    const std::string name = entry.path().lexically_relative(testing::source_root()).string();
    if (!name.ends_with("pp") || std::regex_search(name, exemption)) {
      continue;
    }
    ++files;
    for (const std::string& line : testing::read_lines(entry.path())) {
      if (std::regex_search(line.substr(0, line.find("//")), pattern)) {
        found.append(name).append(": ").append(line).append("\n");
      }
    }
  }
  REQUIRE(files > 0);
  return found;
}

TEST_CASE("the rules use nothing that differs between runs or platforms") {
  CHECK_THAT(
      offences(
          "common/games",
          R"(<(chrono|random|thread|fstream|unordered_\w+)>|core/(clock|files)\.hpp|)"
          R"(std::(a?sin|a?cos|a?tan2?|exp|log|pow|cbrt|hypot|fma|shuffle|rand)\(|long double)"),
      Catch::Matchers::Equals(""));
}

TEST_CASE("includes point one way") {
  const auto none = Catch::Matchers::Equals("");
  CHECK_THAT(offences("common/core", R"(^#include "common/(games|replay|wire))"), none);
  CHECK_THAT(offences("common/games", R"(^#include "common/(replay|wire))"), none);
  CHECK_THAT(offences("common", R"(^#include ("server|"client|<SFML))"), none);
  CHECK_THAT(offences("server", R"(^#include ("client|<SFML))"), none);
  CHECK_THAT(offences("client/session", R"(^#include ("server|"client/(?!link)|<SFML))"), none);
}

TEST_CASE("the server and the replay code name no game") {
  for (const char* folder : {"server", "common/replay", "client/session"}) {
    CHECK_THAT(
        offences(folder, "pool(?!_)|bubbles|blobs|ripple", "gateway/(host|store_thread)|ops/web"),
        Catch::Matchers::Equals(""));
  }
}

TEST_CASE("the server's logic reads no clock of its own") {
  for (const char* folder : {"server/logic", "server/logic/match", "server/logic/cluster"}) {
    CHECK_THAT(offences(folder, R"(Clock::now|std::time\(|<asio)"), Catch::Matchers::Equals(""));
  }
}

}  // namespace
}  // namespace orbcade
