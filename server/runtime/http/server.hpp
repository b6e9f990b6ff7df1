// An HTTP server on an Asio loop. A connection that says nothing costs a descriptor, and no more.
#pragma once

#include <list>

#include "common/core/clock.hpp"
#include "server/runtime/http/message.hpp"
#include "server/runtime/sockets/listener.hpp"

namespace orbcade::server::http {

struct Limits {
  // Beyond this, a newcomer takes the place of the one that has waited longest for a request.
  std::size_t connections = 4096;
  // From the connection's opening, or its last answer.
  Duration request_time = std::chrono::seconds(10);
  // For an answer, or for each 64 KiB of a shared body.
  Duration answer_time = std::chrono::seconds(30);
  // Of all answers that callers have yet to read. Beyond it, large ones are refused.
  std::size_t unsent_bytes = 64 << 20;
};

// Any thread may call it, once.
using Reply = std::function<void(Response)>;
// It runs on the loop, and so must not block.
using Handler = std::function<void(Request, Reply)>;

// For a port that also carries the game.
struct Handover {
  using Take = std::function<void(asio::ip::tcp::socket, const asio::ip::address& peer)>;

  // A connection whose first byte begins a TLS handshake.
  Take tls;
  // One whose request has been answered with 101.
  std::function<void(asio::ip::tcp::socket, const asio::ip::address& peer, const Request&)>
      upgraded;
};

// Stop the loop before destroying it.
class Server {
 public:
  Server(const Limits& limits, Handler handler, Handover handover = {})
      : limits_(limits), handler_(std::move(handler)), handover_(std::move(handover)) {}

  void accept(asio::ip::tcp::socket socket, const asio::ip::address& peer = {});

 private:
  class Connection;
  using Connections = std::list<std::shared_ptr<Connection>>;

  Limits limits_;
  Handler handler_;
  Handover handover_;
  // Each is in one of these, oldest first.
  Connections reading_;
  Connections answering_;
  std::size_t unsent_bytes_ = 0;
};

// A Server with a port of its own.
class Port {
 public:
  // Throws CannotListen.
  Port(asio::io_context& io, const protocol::Address& address, const Limits& limits,
       Handler handler)
      : server_(limits, std::move(handler)),
        listener_(io, address,
                  [this](asio::ip::tcp::socket socket) { server_.accept(std::move(socket)); }) {}

  // With the port that it really has.
  const protocol::Address& address() const { return listener_.address(); }

 private:
  Server server_;
  Listener listener_;
};

// The status of a GET, or 0 if there is no answer in that time.
int status_of(const protocol::Address& address, std::string_view path, Duration patience);

}  // namespace orbcade::server::http
