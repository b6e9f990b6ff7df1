#include "server/ops/config/config.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/core/toml_depth.hpp"
#include "common/os/files.hpp"
#include "common/os/process.hpp"
#include "server/ops/config/variables.hpp"
#include "server/store/upkeep/data_folder.hpp"

namespace orbcade::server {
namespace {

constexpr std::size_t max_config_bytes = 64 << 10;
// Keys are only added. This is raised if one ever has to change its meaning.
constexpr int config_version = 1;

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
  const bool takes_text = type != ConfigKey::Type::number && type != ConfigKey::Type::boolean;
  if (takes_text && node.is_string()) {
    return std::string(trimmed(node.as_string()->get()));
  }
  if ((type == ConfigKey::Type::number || type == ConfigKey::Type::address) && node.is_number()) {
    return fmt::format("{}", node.value_or(0.0));
  }
  if (type == ConfigKey::Type::boolean && node.is_boolean()) {
    return node.as_boolean()->get() ? "true" : "false";
  }
  throw BadInput(takes_text                        ? "it must be text, in quotes"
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
  // The version is checked first, or a newer file's new keys would be reported as misspelt.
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

std::filesystem::path standard_data_folder(const Variables& variables) {
  const auto variable = [&variables](const char* name) {
    return variable_value(variables, name, false).value_or("");
  };
  return user_data_folder(variable) / "orbcade-server";
}

}  // namespace

Config load_config(const ConfigSources& sources) {
  const Variables& variables = sources.variables;
  check_variable_names(variables);
  Config config;
  config.bot_threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
  const std::string named = variable_value(variables, "ORBCADE_CONFIG", false).value_or("");
  if (!sources.file.empty() || !named.empty()) {
    read_config_file(sources.file.empty() ? std::filesystem::path(named) : sources.file, config);
  }
  for (const ConfigKey& key : config_keys()) {
    if (const auto flag = sources.flags.find(std::string(key.name)); flag != sources.flags.end()) {
      at_place(key.flag(), [&] { key.set(config, std::string(trimmed(flag->second))); });
    } else if (const auto value =
                   variable_value(variables, key.variable(), key.type != ConfigKey::Type::path)) {
      at_place(key.variable(), [&] { key.set(config, std::string(trimmed(*value))); });
    }
  }
  // Expand ~, which a shell does for flags but nothing does for a file.
  const std::optional<std::string> home = variable_value(variables, "HOME", false);
  for (std::filesystem::path* path :
       {&config.data, &config.certificate, &config.key, &config.backups.folder}) {
    if (home && path->string().starts_with("~/")) {
      *path = *home + path->string().substr(1);
    }
  }
  if (config.data.empty()) {
    config.data = standard_data_folder(variables);
  }
  if (config.backups.folder.empty()) {
    config.backups.folder = config.data / usual_backup_folder;
  }
  if (std::filesystem::absolute(config.backups.folder / "").lexically_normal() ==
      std::filesystem::absolute(config.data / "").lexically_normal()) {
    throw BadInput("backup_dir is the data folder itself; name a folder of its own");
  }
  if (config.arcade.invite_only && !config.arcade.password.empty()) {
    throw BadInput("both invite_only and a password are set; keep one");
  }
  if (config.certificate.empty() && !config.key.empty()) {
    throw BadInput("a key is set, but no certificate to go with it");
  }
  return config;
}

}  // namespace orbcade::server
