// The server's settings: from a file, a flag and a variable.
#include "server/ops/config/config.hpp"

#include "tests/support/files.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

std::vector<std::string> config_seeds() {
  std::vector<std::string> seeds{"\xEF\xBB\xBFMax-Connections = 1e3 # many\r\ndata = '~/x'\r\n"};
  for (const server::ConfigKey& key : server::config_keys()) {
    using Type = server::ConfigKey::Type;
    const char* value = key.type == Type::number    ? "2"
                        : key.type == Type::boolean ? "true"
                                                    : "\"localhost:7\"";
    seeds.push_back(std::string(key.name) + " = " + value + "\n");
  }
  seeds.emplace_back("[a.b]\nc = [{d = 1979-05-27T07:32:00Z}, \"\"\"\\u00e9\"\"\", 0x1f, -inf]\n");
  return seeds;
}

bool run_config(std::string_view text) {
  static const testing::ScratchFolder folder;
  const server::Variables variables{{"HOME", "/home/host"}};
  const std::span<const server::ConfigKey> keys = server::config_keys();
  const std::string name(keys[text.size() % keys.size()].name);
  const std::string value(text.substr(text.find('=') + 1));
  accepts([&] { server::load_config({{}, {{name, value}}, variables}); });
  // A new file each time: some file systems flush one that is overwritten.
  std::filesystem::remove(folder / "fuzz.toml");
  testing::write_text(folder / "fuzz.toml", text);
  return accepts([&] { server::load_config({folder / "fuzz.toml", {}, variables}); });
}

}  // namespace

const Target config_target{"config", Shape::bytes, 1024, config_seeds, run_config};

}  // namespace orbcade::fuzz
