// Connects to whichever of a name's addresses answers first, as RFC 8305 describes.
#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <utility>  // before Asio 1.22, which forgets to include it
#include <vector>

#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

namespace orbcade::net {

inline constexpr std::chrono::milliseconds connect_stagger{250};
inline constexpr std::size_t max_connect_attempts = 16;

// All of it runs on its executor's thread.
class Connector : public std::enable_shared_from_this<Connector> {
 public:
  using Endpoints = std::vector<asio::ip::tcp::endpoint>;
  // With an error, it is that of the last attempt to fail.
  using Done = std::function<void(const asio::error_code&, asio::ip::tcp::socket)>;

  // The families take turns, and otherwise the resolver's order stays.
  static Endpoints in_order(const Endpoints& resolved);

  // Each attempt starts when one fails, or `connect_stagger` after the one before.
  static std::shared_ptr<Connector> start(const asio::any_io_executor& executor,
                                          const Endpoints& resolved, Done done);
  // `done` is not called after this.
  void cancel();

  Connector(const asio::any_io_executor& executor, Endpoints endpoints, Done done);

 private:
  void attempt_next();
  void attempt_ended(asio::ip::tcp::socket& socket, const asio::error_code& error);

  Endpoints endpoints_;
  Done done_;
  asio::steady_timer stagger_;
  std::list<asio::ip::tcp::socket> attempts_;
  std::size_t failures_ = 0;
};

}  // namespace orbcade::net
