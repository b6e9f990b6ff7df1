#include "server/ops/server_data.hpp"

#include "server/store/file_shelf.hpp"
#include "server/store/upkeep.hpp"

namespace orbcade::server {
namespace {

// The first node's own certificate becomes that of them all.
wire::TlsContext load_shared_tls(const Config& config) {
  const std::filesystem::path own = config.data / certificate_file;
  const std::filesystem::path shared = config.data / "cluster.pem";
  wire::TlsContext::for_server(own);
  Store store({}, StorePaths::under(config.data, config.database));
  write_file_atomically(shared,
                        store.agree_on(shared_certificate, read_file(own, wire::max_pem_bytes)),
                        Readers::owner);
  return wire::TlsContext::for_server(shared);
}

// With a shelf of its own, so that a long search holds up no journal and no page.
int prune_replays(const Config& config) {
  const StorePaths paths = StorePaths::under(config.data, config.database);
  const std::int64_t now = std::time(nullptr);
  return paths.url.empty()
             ? FileShelf(paths.journals, paths.replays).prune_replays(config.retention, now)
             : Store({}, paths).shelf().prune_replays(config.retention, now);
}

}  // namespace

wire::TlsContext load_given_certificate(const Config& config) {
  return wire::TlsContext::for_server(config.certificate,
                                      config.key.empty() ? config.certificate : config.key);
}

ServerData::ServerData(const Config& config) : lock_(config.data) {
  if (!lock_.held()) {
    throw std::runtime_error("another server is already using " + config.data.string());
  }
}

wire::TlsContext ServerData::tls(const Config& config) {
  if (!config.certificate.empty()) {
    return load_given_certificate(config);
  }
  return config.database.empty() ? wire::TlsContext::for_server(config.data / certificate_file)
                                 : load_shared_tls(config);
}

void ServerData::tidy(const Config& config, Host& host) {
  try {
    if (const int removed = prune_replays(config); removed > 0) {
      log::info("old replays removed", {{"count", std::to_string(removed)}});
    }
    if (!host.is_alone()) {
      host.with_store([](Store& store) { store.rooms().forget_reservations(); });
    }
  } catch (const std::exception& fault) {
    log::error("cannot tidy the store", {{"reason", fault.what()}});
  }
}

}  // namespace orbcade::server
