#include "server/ops/serve.hpp"

#include <fmt/core.h>

#include "common/core/version.hpp"
#include "common/wire/interfaces.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/admin_socket.hpp"
#include "server/ops/server_data.hpp"
#include "server/ops/signals.hpp"
#include "server/ops/web.hpp"

namespace orbcade::server {
namespace {

// Players get only the descriptors that the matches can spare.
int connections_that_fit(const Config& config) {
  // HTTP's callers, those being told that the server is full, and the process's own files.
  constexpr int for_process = 128;
  constexpr int for_proxy_headers = 256;
  constexpr int for_each_store = 16;
  constexpr int for_other_machines = 128;
  const int links = 2 * (config.threads - 1) + (config.database.empty() ? 0 : for_other_machines);
  return std::max(2, raise_open_files_limit() - for_process -
                         (config.proxy_protocol ? for_proxy_headers : 0) -
                         config.threads * (for_each_store + links));
}

DoorLimits limits_that_fit(const Config& config) {
  DoorLimits limits = config.limits;
  if (const int fit = connections_that_fit(config); fit < limits.max_connections) {
    log::warning("the limit on open files lowers max_connections", {{"to", std::to_string(fit)}});
    limits.max_connections = fit;
  }
  return limits;
}

wire::Invite invite_for(const Config& config, const Host& host) {
  const wire::Address& bound = host.address();
  return {config.public_address.empty()
              ? wire::Address{wire::reachable_host(bound.host), bound.port}
              : wire::parse_address(config.public_address, bound.port),
          "", host.fingerprint()};
}

// A bad file changes nothing.
void reload(const ConfigSources& sources, Config& in_force, ServerData& data, Host& host) {
  try {
    Config config = load_config(sources);
    config.data = in_force.data;
    config.database = in_force.database;
    host.reload(data.tls(config), limits_that_fit(config), config.arcade);
    in_force.retention = config.retention;
    log::configure(config.log_level, config.log_format);
    log::info("reloaded", {{"invite", wire::to_text(invite_for(config, host))}});
  } catch (const std::exception& fault) {
    log::error("not reloaded", {{"reason", fault.what()}});
  }
}

HostOptions host_options(const Config& config) {
  const bool listens_everywhere = config.listen.host == "0.0.0.0" || config.listen.host == "::";
  return {.listen = config.listen,
          .paths = StorePaths::under(config.data, config.database),
          .arcade = config.arcade,
          .limits = limits_that_fit(config),
          .bot_threads = config.bot_threads,
          .announce_on_lan = config.announce && listens_everywhere && !config.proxy_protocol,
          .threads = config.threads,
          .proxy_protocol = config.proxy_protocol,
          .cluster_listen = config.cluster_listen,
          .cluster_address = config.cluster_address};
}

}  // namespace

void check_config(const ConfigSources& sources) {
  if (const Config config = load_config(sources); !config.certificate.empty()) {
    load_given_certificate(config);
  }
}

void serve(Catalogue games, const ConfigSources& sources) {
  hold_signals();
  Config config = load_config(sources);
  log::configure(config.log_level, config.log_format);
  ServerData data(config);
  Host host(games, host_options(config), data.tls(config));
  const Web web(host, games, config.http, [&host, config] { return invite_for(config, host); });
  const AdminSocket admin(
      config.data, [&host](const replay::Json& request) { return administer(host, request); });

  log::info("serving", {{"release", version()}, {"data", config.data.string()}});
  fmt::print("ready game={} http={} invite={}\n", wire::to_text(host.address()),
             wire::to_text(web.address()), wire::to_text(invite_for(config, host)));
  std::fflush(stdout);
  for (Signal signal = Signal::none_in_time; signal != Signal::stop;
       signal = wait_for_signal(std::chrono::minutes(10))) {
    if (signal == Signal::reload) {
      reload(sources, config, data, host);
    }
    data.tidy(config, host);
  }
  log::info("stopping");
}

}  // namespace orbcade::server
