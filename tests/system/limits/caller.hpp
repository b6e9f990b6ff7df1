// Plain TCP connections to a listener of the test's own, on loopback.
#pragma once

#include <list>
#include <memory>  // before Asio, which otherwise picks another allocator than in other files

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>

#include "common/core/clock.hpp"
#include "common/protocol/invite.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {

class Caller {
 public:
  Caller(asio::io_context& io, const protocol::Address& address, const std::string& bytes)
      : socket_(io) {
    socket_.connect({asio::ip::address_v4::loopback(), address.port});
    asio::write(socket_, asio::buffer(bytes), ended_);
  }

  std::string read_to_end() {
    std::string bytes;
    asio::read(socket_, asio::dynamic_buffer(bytes), ended_);
    return bytes;
  }

  // It does not wait.
  bool is_closed() {
    socket_.non_blocking(true);
    read_to_end();
    return ended_ != asio::error::would_block;
  }

 private:
  asio::ip::tcp::socket socket_;
  asio::error_code ended_;
};

// The game's port takes a caller for a player once it has sent this.
inline const std::string first_byte_of_tls = "\x16";

inline std::list<Caller> silent_callers(asio::io_context& io, const protocol::Address& address,
                                        int count, const std::string& after = "") {
  std::list<Caller> callers;
  while (std::ssize(callers) < count) {
    callers.emplace_back(io, address, after);
  }
  return callers;
}

inline void run_until(asio::io_context& io, const std::function<bool()>& done) {
  const Instant give_up = Clock::now() + std::chrono::seconds(60);
  while (!done()) {
    if (Clock::now() > give_up) {
      FAIL("what the test waited for did not happen");
    }
    io.run_one_for(std::chrono::milliseconds(10));
  }
}

}  // namespace orbcade::testing
