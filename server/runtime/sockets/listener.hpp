// A listening socket, which hands on each connection that it accepts.
#pragma once

#include <functional>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include "common/protocol/invite.hpp"

namespace orbcade::server {

class Listener {
 public:
  using Accepted = std::function<void(asio::ip::tcp::socket)>;

  // Throws CannotListen.
  Listener(asio::io_context& io, const protocol::Address& address, Accepted accepted);

  // With the port that it really has.
  const protocol::Address& address() const { return address_; }
  void close() { acceptor_.close(); }

 private:
  void accept_next();

  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer rest_;
  protocol::Address address_;
  Accepted accepted_;
};

}  // namespace orbcade::server
