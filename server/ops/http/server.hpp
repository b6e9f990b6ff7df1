// An HTTP server on an Asio loop. A connection that says nothing costs a descriptor, and no more.
#pragma once

#include <list>

#include "common/core/clock.hpp"
#include "server/ops/http/message.hpp"
#include "server/runtime/sockets/listener.hpp"

namespace orbcade::server::http {

struct Limits {
  // Beyond this, a newcomer takes the place of the one that has waited longest for a request.
  std::size_t connections = 4096;
  // From the connection's opening, or its last answer.
  Duration request_time = std::chrono::seconds(10);
  Duration answer_time = std::chrono::seconds(30);
  // Of all answers that callers have yet to read. Beyond it, large ones are refused.
  std::size_t unsent_bytes = 64 << 20;
};

// Any thread may call it, once.
using Reply = std::function<void(Response)>;
// It runs on the loop, and so must not block.
using Handler = std::function<void(Request, Reply)>;

class Server {
 public:
  // Throws CannotListen. Stop the loop before destroying this.
  Server(asio::io_context& io, const protocol::Address& address, const Limits& limits,
         Handler handler);

  // With the port that it really has.
  const protocol::Address& address() const { return listener_.address(); }

 private:
  class Connection;
  using Connections = std::list<std::shared_ptr<Connection>>;

  void accept(asio::ip::tcp::socket socket);

  Limits limits_;
  Handler handler_;
  // Each is in one of these, oldest first.
  Connections reading_;
  Connections answering_;
  std::size_t unsent_bytes_ = 0;
  Listener listener_;
};

// The status of a GET, or 0 if there is no answer in that time.
int status_of(const protocol::Address& address, std::string_view path, Duration patience);

}  // namespace orbcade::server::http
