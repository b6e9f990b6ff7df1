#include "server/ops/config.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "common/core/toml_depth.hpp"

namespace orbcade::server {
namespace {

constexpr std::size_t max_config_bytes = 64 << 10;
// Keys are only added. This is raised if one ever has to change its meaning.
constexpr int config_version = 1;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal =
          std::exchange(row[column], std::min({row[column] + 1, row[column - 1] + 1, replaced}));
    }
  }
  return row.back();
}

const ConfigKey& key_named(std::string_view written) {
  std::string name = ascii_lower(written);
  std::replace(name.begin(), name.end(), '-', '_');
  const std::span<const ConfigKey> known = config_keys();
  const ConfigKey& nearest = *std::min_element(
      known.begin(), known.end(), [&](const ConfigKey& one, const ConfigKey& other) {
        return edit_distance(name, one.name) < edit_distance(name, other.name);
      });
  if (nearest.name != name) {
    throw BadInput(fmt::format("there is no such key; did you mean \"{}\"?", nearest.name));
  }
  return nearest;
}

std::string value_of(const toml::node& node, ConfigKey::Type type) {
  if (type == ConfigKey::Type::text && node.is_string()) {
    return node.as_string()->get();
  }
  if (type == ConfigKey::Type::number && node.is_number()) {
    return fmt::format("{}", node.value_or(0.0));
  }
  if (type == ConfigKey::Type::boolean && node.is_boolean()) {
    return node.as_boolean()->get() ? "true" : "false";
  }
  throw BadInput(type == ConfigKey::Type::text     ? "it must be text, in quotes"
                 : type == ConfigKey::Type::number ? "it must be a number, without quotes"
                                                   : "it must be true or false, without quotes");
}

void at_place(const std::string& place, const std::function<void()>& read) {
  try {
    read();
  } catch (const BadInput& fault) {
    throw BadInput(place + ": " + fault.what());
  }
}

void check_version(const toml::node& node) {
  const std::int64_t version = node.value_exact<std::int64_t>().value_or(0);
  if (version < 1) {
    throw BadInput("it must be a whole number from 1, without quotes");
  }
  if (version > config_version) {
    throw BadInput(
        fmt::format("the file is for a newer release: its version is {}, and this one knows {}",
                    version, config_version));
  }
}

void read_config_file(const std::filesystem::path& file, Config& config) {
  const std::string text = to_utf8_text(read_file(file, max_config_bytes));
  at_place(file.string(), [&text] { check_toml_depth(text); });
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& fault) {
    throw BadInput(fmt::format("{}:{}:{}: {}", file.string(), fault.source().begin.line,
                               fault.source().begin.column, fault.description()));
  }
  const auto place_of = [&file](const auto& entry) {
    return fmt::format("{}:{}: {:.40}", file.string(), entry.second.source().begin.line,
                       entry.first.str());
  };
  const auto is_version = [](const auto& entry) {
    return ascii_lower(entry.first.str()) == "version";
  };
  // First, because a newer file's other keys would only be called misspelt.
  for (const auto& entry : table) {
    if (is_version(entry)) {
      at_place(place_of(entry), [&entry] { check_version(entry.second); });
    }
  }
  for (const auto& entry : table) {
    at_place(place_of(entry), [&] {
      if (entry.second.is_table()) {
        throw BadInput("the file has no [sections]; put every key at the top");
      }
      if (!is_version(entry)) {
        const ConfigKey& key = key_named(entry.first.str());
        key.set(config, value_of(entry.second, key.type));
      }
    });
  }
}

std::filesystem::path standard_data_folder(const ConfigSources& sources) {
  if (const char* base = sources.variable("XDG_DATA_HOME"); base != nullptr && *base == '/') {
    return std::filesystem::path(base) / "orbcade-server";
  }
  const char* home = sources.variable("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / ".local/share/orbcade-server";
}

}  // namespace

Config load_config(const ConfigSources& sources) {
  Config config;
  config.bot_threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
  if (!sources.file.empty()) {
    read_config_file(sources.file, config);
  }
  for (const ConfigKey& key : config_keys()) {
    const auto flag = sources.flags.find(std::string(key.name));
    const char* variable = sources.variable(key.variable().c_str());
    if (flag != sources.flags.end()) {
      at_place(key.flag(), [&] { key.set(config, flag->second); });
    } else if (variable != nullptr && *variable != '\0') {
      at_place(key.variable(), [&] { key.set(config, variable); });
    }
  }
  // A shell does this for flags, but nothing does it for a file.
  for (std::filesystem::path* path : {&config.data, &config.certificate, &config.key}) {
    const char* home = sources.variable("HOME");
    if (home != nullptr && path->string().starts_with("~/")) {
      *path = home + path->string().substr(1);
    }
  }
  if (config.data.empty()) {
    config.data = standard_data_folder(sources);
  }
  if (config.certificate.empty() && !config.key.empty()) {
    throw BadInput("a key is set, but no certificate to go with it");
  }
  return config;
}

}  // namespace orbcade::server
