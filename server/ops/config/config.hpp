// The server's settings. Each has one name that serves as flag, variable and key of the TOML file.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "server/logic/context/log.hpp"
#include "server/runtime/host.hpp"
#include "server/store/backup/shelf.hpp"
#include "server/store/upkeep/pruning.hpp"

namespace orbcade::server {

struct Config {
  protocol::Address listen{"0.0.0.0", protocol::default_port};
  protocol::Address http{"127.0.0.1", protocol::default_port + 1};
  std::optional<protocol::Address> public_http;
  std::filesystem::path data;
  std::string public_address;
  std::filesystem::path page;
  std::string trusted_proxies;
  std::filesystem::path certificate;
  std::filesystem::path key;
  std::string database;
  protocol::Address cluster_listen{"", 0};
  std::string cluster_address;
  int threads = 1;
  int bot_threads = 1;
  bool proxy_protocol = false;
  bool announce = true;
  ConnectionLimits limits;
  Retention retention;
  BackupPlan backups;
  // Secrets, which nothing may quote.
  std::string webhook_results;
  std::string webhook_tournaments;
  std::string webhook_reports;
  ArcadeOptions arcade;
  log::Level log_level = log::Level::info;
  log::Format log_format = log::Format::text;
};

struct ConfigKey {
  // An address is text, or a port alone.
  enum class Type : std::uint8_t { text, path, address, number, boolean };

  std::string_view name;  // as in the file: max_connections
  Type type;
  std::string_view placeholder;
  std::string_view help;
  // Throws BadInput.
  void (*set)(Config& config, const std::string& value);

  std::string flag() const;      // --max-connections
  std::string variable() const;  // ORBCADE_MAX_CONNECTIONS
};

std::span<const ConfigKey> config_keys();

using Variables = std::map<std::string, std::string>;

Variables environment();

struct ConfigSources {
  std::filesystem::path file;                // if empty, any that ORBCADE_CONFIG names
  std::map<std::string, std::string> flags;  // by key name
  Variables variables = environment();
};

// A flag beats a variable, which beats the file. Throws BadInput, naming the place, or FileError.
Config load_config(const ConfigSources& sources);

}  // namespace orbcade::server
