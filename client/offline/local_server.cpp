#include "client/offline/local_server.hpp"

#include <mutex>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/net/interfaces.hpp"
#include "common/os/files.hpp"
#include "common/protocol/crypto.hpp"
#include "common/protocol/user_text.hpp"
#include "server/logic/arcade.hpp"
#include "server/runtime/host.hpp"
#include "server/store/upkeep/data_folder.hpp"

namespace orbcade::link {
namespace {

constexpr int max_offline_servers = 16;

}  // namespace

struct LocalServer::Parts {
  std::unique_ptr<FolderLock> lock;
  std::string password;
  std::mutex mutex;  // for save_failure
  std::optional<std::string> save_failure;
  std::optional<server::Host> host;
};

LocalServer::LocalServer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
LocalServer::LocalServer(LocalServer&&) noexcept = default;
LocalServer& LocalServer::operator=(LocalServer&&) noexcept = default;
LocalServer::~LocalServer() = default;

LocalServer LocalServer::offline(Catalogue games, const std::filesystem::path& profile,
                                 std::optional<std::uint64_t> seed) {
  auto parts = std::make_unique<Parts>();
  server::HostOptions options;
  // Each running game has its own folder, since journals found at the start count as crashed.
  for (int slot = 0; !parts->lock || !parts->lock->held(); ++slot) {
    if (slot == max_offline_servers) {
      throw std::runtime_error("too many copies of the game are using " + profile.string());
    }
    options.paths.journals = profile / "journals" / std::to_string(slot);
    try {
      parts->lock = std::make_unique<FolderLock>(options.paths.journals);
    } catch (const FileError& fault) {
      parts->save_failure = fault.what();
      break;
    }
  }
  options.paths.on_unsaved = [&parts = *parts](std::string_view reason) {
    const std::scoped_lock lock(parts.mutex);
    parts.save_failure = parts.save_failure.value_or(std::string(reason));
  };
  parts->password = to_hex(protocol::secure_random_bytes(16));
  options.paths.replays = profile / "replays";
  options.arcade.password = parts->password;
  options.arcade.seed = seed;
  options.resume = false;
  parts->host.emplace(games, options, net::TlsContext::for_passing_server());
  return LocalServer(std::move(parts));
}

LocalServer LocalServer::lan(Catalogue games, const std::filesystem::path& profile,
                             const std::string& name, const std::string& listen_host) {
  auto parts = std::make_unique<Parts>();
  const std::filesystem::path data = profile / "hosted";
  parts->lock = std::make_unique<FolderLock>(data);
  if (!parts->lock->held()) {
    throw std::runtime_error("another copy of the game is already hosting from this profile");
  }
  server::HostOptions options{{listen_host, protocol::default_port},
                              server::StorePaths::under(data)};
  options.arcade.name =
      protocol::clean_text(name, protocol::max_server_name_characters, "the name");
  options.announce_on_lan = listen_host == "0.0.0.0";
  options.resume = false;
  const net::TlsContext tls = server::DataFolder(data, "").open(std::nullopt);
  try {
    parts->host.emplace(games, options, tls);
  } catch (const server::CannotListen&) {
    options.listen.port = 0;
    parts->host.emplace(games, options, tls);
  }
  return LocalServer(std::move(parts));
}

protocol::Address LocalServer::address() const {
  const protocol::Address& bound = parts_->host->address();
  return {bound.host == "0.0.0.0" ? "127.0.0.1" : bound.host, bound.port};
}

Login LocalServer::login(protocol::Identity identity, std::string name) const {
  return {std::move(identity), std::move(name), parts_->host->fingerprint(), parts_->password};
}

protocol::Invite LocalServer::invite() const {
  const protocol::Address& bound = parts_->host->address();
  return {{net::reachable_host(bound.host), bound.port}, "", parts_->host->fingerprint()};
}

std::optional<std::string> LocalServer::take_save_failure() {
  const std::scoped_lock lock(parts_->mutex);
  return std::exchange(parts_->save_failure, std::nullopt);
}

void LocalServer::take_over(replay::Replay so_far, Seat seat) {
  parts_->host->with_arcade([&](server::Arcade& arcade, server::Context&) {
    arcade.openings().stage_take_over(std::move(so_far), seat);
  });
}

}  // namespace orbcade::link
