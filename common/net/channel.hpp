// One TLS connection that carries frames. OpenSSL reads and writes the socket directly, because
// Asio's own TLS stream costs three times the memory. Use it from its socket's thread only.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>  // before Asio 1.22, which forgets to include it

#include <asio/awaitable.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include "common/net/frames.hpp"
#include "common/net/tls_context.hpp"
#include "common/protocol/limits.hpp"

struct ssl_st;

namespace orbcade::net {

class Channel : public std::enable_shared_from_this<Channel> {
 public:
  // None is called from inside send() or close(). Only `ended` is called after close().
  struct Listener {
    std::function<void(std::string binding, std::string peer_fingerprint)> opened;
    std::function<void(std::string_view payload)> received;
    // Too long, or cut short. There is time for one last send() before the channel closes.
    std::function<void(const std::string& complaint)> bad_frame;
    // Always called, once, when the socket is gone.
    std::function<void(const std::string& reason)> ended;
  };

  Channel(asio::ip::tcp::socket socket, const TlsContext& context, std::size_t max_frame_bytes);
  ~Channel();

  // It keeps itself alive until it has ended.
  void start(Listener listener);
  // Frames sent in one turn of the event loop leave in one write.
  void send(std::string_view payload);
  void allow_unsent(std::size_t bytes) { max_unsent_ = bytes; }
  // Sends what is queued first, if the peer takes it within two seconds.
  void close();

 private:
  class Outbox;
  struct Plumbing;

  // Callbacks rather than a coroutine, whose frames cost two allocations a message.
  void proceed();
  int shake_hands();
  int read_frames();
  void deliver(std::string_view bytes);
  void flush();
  void end_after(std::chrono::seconds wait, const char* reason);
  void end(const std::string& reason);
  static std::string failure(int error);

  asio::ip::tcp::socket socket_;
  Outbox& outbox_;
  asio::steady_timer deadline_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  Listener listener_;
  // Room for the usual message of a match. The rest of a longer one is read from the socket.
  std::array<char, 128> inbox_{};
  std::string_view unread_;
  FrameReader reader_;
  std::string unsent_;
  std::size_t max_unsent_ = protocol::max_unsent_bytes;
  std::string end_reason_;
  bool open_ = false;
  bool flush_pending_ = false;
  bool closing_ = false;
};

}  // namespace orbcade::net
