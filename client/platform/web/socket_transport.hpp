// A connection to the page's own server: the usual TLS, inside the browser's WebSocket.
#pragma once

#include <emscripten/val.h>

#include <deque>

#include "client/session/transport.hpp"
#include "common/net/frames.hpp"
#include "common/net/tls_context.hpp"

namespace orbcade::client {

class SocketTransport final : public session::Transport {
 public:
  // `socket` is a GameSocket of page/socket.ts.
  SocketTransport(emscripten::val socket, const net::TlsContext& tls, std::string address);
  ~SocketTransport() override;

  void send(std::string payload) override;
  std::optional<session::TransportEvent> receive() override;

 private:
  void take_in(const std::string& bytes, Instant when);
  void read_frames(Instant when);
  void flush();
  void end(const Message& reason);

  emscripten::val socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  std::string address_;
  net::FrameReader reader_;
  std::deque<session::TransportEvent> events_;
  bool open_ = false;
  bool ended_ = false;
};

}  // namespace orbcade::client
