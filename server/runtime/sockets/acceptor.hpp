// The game's port. It answers HTTP itself; of a player's connection, it learns whose it is, counts
// it, and hands it on.
#pragma once

// A standard header must come first: without one, Asio picks another allocator than in other files.
#include <memory>

#include <asio/awaitable.hpp>

#include "server/runtime/http/game_page.hpp"
#include "server/runtime/http/server.hpp"
#include "server/runtime/sockets/connection_limiter.hpp"
#include "server/runtime/sockets/trusted_proxies.hpp"

namespace orbcade::server {

class Acceptor {
 public:
  using Admit = std::function<void(asio::ip::tcp::socket, const Arrival&)>;

  // Throws CannotListen.
  Acceptor(asio::io_context& io, const HostOptions& options, Admit admit);

  const protocol::Address& address() const { return listener_.address(); }
  void set_limits(const ConnectionLimits& limits) { limiter_->set_limits(limits); }
  ConnectionLimiter& limiter() { return *limiter_; }
  void close() { listener_.close(); }

 private:
  void accept(asio::ip::tcp::socket socket);
  asio::awaitable<void> read_proxy_header(asio::ip::tcp::socket accepted, asio::ip::address source);
  void let_in(asio::ip::tcp::socket socket, const asio::ip::address& source, Arrival arrival);

  std::shared_ptr<ConnectionLimiter> limiter_;
  Admit admit_;
  bool behind_proxy_;
  int reading_headers_ = 0;
  TrustedProxies proxies_;
  http::GamePage page_;
  http::Server http_;
  Listener listener_;
};

}  // namespace orbcade::server
