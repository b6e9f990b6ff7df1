#include "client/platform/desktop/hosted_server.hpp"

#include "common/core/error.hpp"
#include "common/net/interfaces.hpp"
#include "common/os/files.hpp"
#include "common/protocol/user_text.hpp"
#include "server/runtime/host.hpp"
#include "server/store/upkeep/data_folder.hpp"

namespace orbcade::client {

struct HostedServer::Parts {
  std::unique_ptr<FolderLock> lock;
  std::optional<server::Host> host;
};

HostedServer::~HostedServer() = default;

HostedServer::HostedServer(Catalogue games, const std::filesystem::path& profile,
                           const std::string& name, const std::string& listen_host)
    : parts_(std::make_unique<Parts>()) {
  const std::filesystem::path data = profile / "hosted";
  parts_->lock = std::make_unique<FolderLock>(data);
  if (!parts_->lock->held()) {
    throw UserError("another copy of the game is already hosting from this profile");
  }
  server::HostOptions options{{listen_host, protocol::default_port},
                              server::StorePaths::under(data)};
  options.arcade.name =
      protocol::clean_text(name, protocol::max_server_name_characters, "the name");
  options.announce_on_lan = listen_host == "0.0.0.0";
  options.resume = false;
  const net::TlsContext tls = server::DataFolder(data, nullptr).open(std::nullopt);
  try {
    parts_->host.emplace(games, options, tls);
  } catch (const server::CannotListen&) {
    options.listen.port = 0;
    parts_->host.emplace(games, options, tls);
  }
}

protocol::Address HostedServer::address() const {
  const protocol::Address& bound = parts_->host->address();
  return {bound.host == "0.0.0.0" ? "127.0.0.1" : bound.host, bound.port};
}

protocol::Invite HostedServer::invite() const {
  const protocol::Address& bound = parts_->host->address();
  return {{net::reachable_host(bound.host), bound.port}, "", parts_->host->fingerprint()};
}

}  // namespace orbcade::client
