// Reads the source, to keep the rules portable and the includes pointing one way.
#include <map>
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
  for (const char* folder : {"common/sim", "common/games"}) {
    CHECK_THAT(
        offences(
            folder,
            R"(<(chrono|random|thread|fstream|unordered_\w+)>|core/clock\.hpp|)"
            R"(std::(a?sin|a?cos|a?tan2?|exp|log|pow|cbrt|hypot|fma|shuffle|rand)\(|long double)"),
        Catch::Matchers::Equals(""));
  }
}

// Each layer, and the folders besides its own that it may include. A file belongs to the longest
// layer that its path begins with, and GAME stands for the game whose folder it is in.
constexpr std::string_view basics = "common/(core|os|sim|replay|protocol)/";
const std::map<std::string, std::string> layers{
    {"common/core/", ""},
    {"common/os/", "common/core/"},
    {"common/sim/", "common/core/"},
    {"common/games/GAME/rules/", "common/(core|sim|games/GAME/levels)/"},
    {"common/games/GAME/levels/", "common/(core|sim|games/GAME/rules)/"},
    {"common/games/GAME/codec/", "common/(core|sim|games/GAME/rules)/"},
    {"common/games/GAME/", "common/(core|sim)/"},
    {"common/games/catalogue/", "common/(core|sim|games)/"},
    {"common/replay/", "common/(core|os|sim)/"},
    {"common/protocol/", "common/(core|os)/"},
    {"common/net/", "common/(core|os|protocol)/"},
    {"common/library/", "common/(core|sim|replay|games/catalogue)/"},

    {"server/store/", "BASICS|common/net/"},
    {"server/logic/context/", "BASICS|server/store/"},
    {"server/logic/cluster/", "BASICS|server/(store|logic/context)/"},
    {"server/logic/match/", "BASICS|server/(store|logic/context)/"},
    {"server/logic/rooms/", "BASICS|server/(store|logic/(context|match))/"},
    {"server/logic/matchmaking/", "BASICS|server/(store|logic/(context|rooms))/"},
    {"server/logic/tournaments/", "BASICS|server/(store|logic/(context|rooms|matchmaking))/"},
    {"server/logic/social/", "BASICS|server/(store|logic/(context|rooms|tournaments))/"},
    {"server/logic/login/", "BASICS|server/(store|logic/(context|rooms|social|tournaments))/"},
    {"server/logic/", "BASICS|server/store/"},
    {"server/runtime/", "BASICS|common/net/|server/(store|logic)/"},
    {"server/ops/", "BASICS|common/net/|server/(store|logic|runtime)/"},
    {"server/", "common/|tools/manual/"},

    {"client/engine/", "common/(core|os)/"},
    {"client/documents/", "BASICS"},
    {"client/session/", "BASICS"},
    {"client/network/", "BASICS|common/net/|client/session/"},
    {"client/offline/", "BASICS|client/session/|server/logic/"},
    {"client/reports/", "BASICS|client/session/"},
    {"client/platform/platform.hpp", "BASICS|client/(engine|session)/"},
    {"client/games/GAME/",
     "BASICS|common/games/GAME/|client/(engine/|session/|games/(career/)?[^/]+$)"},
    {"client/games/", "BASICS|common/games/catalogue/|client/(engine/|session/|platform/[^/]+$)"},
    {"client/profile/", "BASICS|client/(engine/|documents/|games/(career/)?[^/]+$)"},
    {"client/connections/",
     "BASICS|common/games/catalogue/|client/((session|offline|profile)/|platform/[^/]+$)"},
    {"client/screens/",
     "BASICS|(common|client)/games/catalogue/|"
     "client/((engine|session|reports|profile|connections)/|games/(career/)?[^/]+$)"},
    {"client/app/",
     "BASICS|(common|client)/games/catalogue/|"
     "client/((engine|session|reports|profile|connections|screens)/|games/(career/)?[^/]+$)"},
    {"client/platform/",
     "BASICS|common/(games/catalogue|net)/|client/|server/(runtime|store)/|tools/manual/"},

    {"tools/manual/", "common/core/"},
    {"tools/load/", "BASICS|common/net/|client/session/login"},
    {"tools/cli/", "common/|server/|client/(session|network|documents)/|tools/"},
};

// What a file may include, as a pattern for the start of a path.
std::regex allowed_for(const std::string& file) {
  static const std::regex in_game("^(?:common|client)/games/(?!catalogue|career)(\\w+)/");
  std::smatch found;
  const std::string game = std::regex_search(file, found, in_game) ? found[1].str() : "GAME";
  const auto filled = [&game](const std::string& text) {
    return std::regex_replace(std::regex_replace(text, std::regex("GAME"), game),
                              std::regex("BASICS"), std::string(basics));
  };
  std::string own;
  std::string others;
  for (const auto& [pattern, allowed] : layers) {
    if (const std::string layer = filled(pattern);
        file.starts_with(layer) && layer.size() > own.size()) {
      own = layer;
      others = filled(allowed);
    }
  }
  INFO(file << " is in no layer");
  REQUIRE_FALSE(own.empty());
  return std::regex("^(" + own + (others.empty() ? "" : "|") + others + ")");
}

std::vector<std::string> source_files() {
  std::vector<std::string> files;
  for (const char* top : {"common", "server", "client", "tools"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(testing::source_root() / top)) {
      if (entry.path().string().ends_with("pp") && entry.is_regular_file()) {
        files.push_back(entry.path().lexically_relative(testing::source_root()).string());
      }
    }
  }
  return files;
}

TEST_CASE("includes point one way") {
  constexpr std::string_view directive = "#include \"";
  for (const std::string& file : source_files()) {
    const std::regex allowed = allowed_for(file);
    for (const std::string& line : testing::read_lines(testing::source_root() / file)) {
      if (!line.starts_with(directive)) {
        continue;
      }
      const std::string path = line.substr(directive.size(), line.rfind('"') - directive.size());
      const bool is_generated = path.starts_with("orbcade/") || path.find('/') == path.npos;
      INFO(file << " includes " << path);
      CHECK((is_generated || std::regex_search(path, allowed)));
    }
  }
}

TEST_CASE("no folder is so full that it needs scrolling") {
  std::map<std::filesystem::path, int> counts;
  for (const std::filesystem::path file : source_files()) {
    ++counts[file.parent_path()];
  }
  for (const auto& [folder, count] : counts) {
    INFO(folder);
    CHECK(count <= 24);
  }
}

TEST_CASE("only a platform's folder uses SFML or X11") {
  for (const char* folder : {"common", "server", "client", "tools"}) {
    CHECK_THAT(offences(folder, "<(SFML|X11)/", "client/platform/"), Catch::Matchers::Equals(""));
  }
}

TEST_CASE("the rest of the client leaves the system, its threads and its clocks to the platform") {
  CHECK_THAT(
      offences(
          "client",
          R"(^#\s*if|<(asio|sys/|unistd|dlfcn|thread>)|getenv|Clock::now|std::time\(|run_in_background)",
          "client/(platform|network|reports)/"),
      Catch::Matchers::Equals(""));
}

TEST_CASE("the server and the replay code name no game") {
  for (const char* folder : {"server", "common/replay", "client/session"}) {
    CHECK_THAT(offences(folder, "pool(?!_)|bubbles|blobs|ripple",
                        "runtime/(host|store_thread)|ops/web/web"),
               Catch::Matchers::Equals(""));
  }
}

TEST_CASE("the server's logic reads no clock of its own") {
  CHECK_THAT(offences("server/logic", R"(Clock::now|std::time\(|<asio)"),
             Catch::Matchers::Equals(""));
}

}  // namespace
}  // namespace orbcade
