// Answers clients that are looking for servers on the LAN.
#pragma once

#include <array>
#include <functional>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "orbcade/v1/protocol.pb.h"
#include "server/logic/context/token_bucket.hpp"

namespace orbcade::server {

class Announcer {
 public:
  // Several servers on one computer share the port. If it cannot be had, this only logs.
  Announcer(asio::io_context& io, std::function<v1::Announcement()> describe);

 private:
  void listen();

  asio::ip::udp::socket socket_;
  asio::ip::udp::endpoint asker_;
  std::array<char, 1024> question_{};
  std::function<v1::Announcement()> describe_;
  TokenBucket answers_{200, 100};
};

}  // namespace orbcade::server
