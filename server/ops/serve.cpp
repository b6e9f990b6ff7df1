#include "server/ops/serve.hpp"

#include <fmt/core.h>

#include "common/core/files.hpp"
#include "common/core/version.hpp"
#include "common/wire/interfaces.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/admin_socket.hpp"
#include "server/ops/signals.hpp"
#include "server/ops/web.hpp"

namespace orbcade::server {
namespace {

wire::TlsContext load_tls(const Config& config) {
  if (config.certificate.empty()) {
    return wire::TlsContext::for_server(config.data / certificate_file);
  }
  return wire::TlsContext::for_server(config.certificate,
                                      config.key.empty() ? config.certificate : config.key);
}

DoorLimits limits_that_fit(const Config& config) {
  DoorLimits limits = config.limits;
  if (const int fit = connections_that_fit(); fit < limits.max_connections) {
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
void reload(const ConfigSources& sources, Config& in_force, Host& host) {
  try {
    Config config = load_config(sources);
    config.data = in_force.data;
    host.reload(load_tls(config), limits_that_fit(config));
    host.with_arcade([&config](Arcade&, Context& context) {
      config.arcade.clock_speed = context.options.clock_speed;
      context.options = config.arcade;
    });
    in_force.retention = config.retention;
    log::configure(config.log_level, config.log_format);
    log::info("reloaded", {{"invite", wire::to_text(invite_for(config, host))}});
  } catch (const std::exception& fault) {
    log::error("not reloaded", {{"reason", fault.what()}});
  }
}

void prune(const Config& config) {
  try {
    const int removed =
        prune_replays(StorePaths::under(config.data).replays, config.retention, std::time(nullptr));
    if (removed > 0) {
      log::info("old replays removed", {{"count", std::to_string(removed)}});
    }
  } catch (const std::exception& fault) {
    log::error("cannot remove old replays", {{"reason", fault.what()}});
  }
}

}  // namespace

void check_config(const ConfigSources& sources) {
  if (const Config config = load_config(sources); !config.certificate.empty()) {
    load_tls(config);
  }
}

void serve(Catalogue games, const ConfigSources& sources) {
  hold_signals();
  Config config = load_config(sources);
  log::configure(config.log_level, config.log_format);
  const FolderLock lock(config.data);
  if (!lock.held()) {
    throw std::runtime_error("another server is already using " + config.data.string());
  }
  const bool listens_everywhere = config.listen.host == "0.0.0.0" || config.listen.host == "::";
  Host host(games,
            {config.listen, StorePaths::under(config.data), config.arcade, limits_that_fit(config),
             config.threads, config.announce && listens_everywhere},
            load_tls(config));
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
      reload(sources, config, host);
    }
    prune(config);
  }
  log::info("stopping");
}

}  // namespace orbcade::server
