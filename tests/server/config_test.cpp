#include "server/ops/config.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {
namespace {

server::Config config_from(const std::string& text,
                           std::map<std::string, std::string> variables = {},
                           const std::map<std::string, std::string>& flags = {}) {
  const ScratchFolder folder;
  write_text(folder / "orbcade.toml", text);
  return server::load_config({folder / "orbcade.toml", flags, [&](const char* name) {
                                return variables.contains(name) ? variables[name].c_str() : nullptr;
                              }});
}

TEST_CASE("a flag beats a variable, which beats the file") {
  const server::Config config = config_from(
      "max_connections = 1\nmax_per_address = 2\nthreads = 3\n",
      {{"ORBCADE_MAX_CONNECTIONS", "10"}, {"ORBCADE_MAX_PER_ADDRESS", "20"}, {"HOME", "/h"}},
      {{"max_connections", "100"}});
  CHECK(config.limits.max_connections == 100);
  CHECK(config.limits.max_per_address == 20);
  CHECK(config.threads == 3);
  CHECK(config.data == "/h/.local/share/orbcade-server");
}

TEST_CASE("a config file reads the same as Notepad saves it") {
  const server::Config config = config_from(
      "\xEF\xBB\xBF# Our club\r\n\r\n  Max-Connections = 50 \r\nlisten = \"[::]:9000\"\r\n");
  CHECK(config.limits.max_connections == 50);
  CHECK(config.listen == wire::Address{"::", 9000});
}

TEST_CASE("a wrong key, type or value is named with its line") {
  CHECK_THROWS_WITH(config_from("\nmax_conections = 5"),
                    ContainsSubstring(":2: max_conections: there is no such key; did you mean "
                                      "\"max_connections\"?"));
  CHECK_THROWS_WITH(config_from("threads = \"2\""),
                    ContainsSubstring(":1: threads: it must be a number"));
  CHECK_THROWS_WITH(config_from("threads = 0"),
                    ContainsSubstring("\"0\" is not a number from 1 to 256"));
  CHECK_THROWS_WITH(config_from("a = 1\nb ="), ContainsSubstring("orbcade.toml:2:"));
  CHECK_THROWS_WITH(config_from("", {{"ORBCADE_CLOCK_SPEED", "nan"}}),
                    ContainsSubstring("ORBCADE_CLOCK_SPEED: \"nan\" is not a number"));
  CHECK_THROWS_WITH(config_from("", {}, {{"listen", "host:70000"}}),
                    "--listen: the port \"70000\" is not a number from 0 to 65535");
}

TEST_CASE("a config file of a newer release is refused as that, whatever else it holds") {
  CHECK(config_from("Version = 1\nthreads = 2").threads == 2);
  CHECK_THROWS_WITH(config_from("a_later_key = 1\nversion = 2"),
                    ContainsSubstring(":2: version: the file is for a newer release"));
  CHECK_THROWS_WITH(config_from("version = \"1\""), ContainsSubstring("whole number"));
}

TEST_CASE("the example file is good, and names every key") {
  const std::string example = read_text(source_root() / "deploy/orbcade.toml");
  std::string all_on;
  for (const server::ConfigKey& key : server::config_keys()) {
    const std::size_t start = example.find("# " + std::string(key.name) + " = ");
    CAPTURE(key.name);
    REQUIRE(start != std::string::npos);
    all_on += example.substr(start + 2, example.find('\n', start) - start - 1);
  }
  CHECK(config_from(example + all_on).limits.max_connections ==
        server::DoorLimits{}.max_connections);
}

}  // namespace
}  // namespace orbcade::testing
