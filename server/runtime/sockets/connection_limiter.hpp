// Counts connections, in all and from each address. Any thread may use it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <asio/ip/address.hpp>

#include "server/logic/context/token_bucket.hpp"
#include "server/runtime/host.hpp"

namespace orbcade::server {

// One IPv6 customer has a whole /64, so that counts as one address, and is named as a network.
std::string origin_of(const asio::ip::address& address);

// A connection is counted for as long as this lasts.
struct Pass {
  std::string origin;
  // A message id. If there is one, the client is told it and sent away.
  const char* objection = nullptr;
};

struct Arrival {
  std::shared_ptr<const Pass> pass;
  bool is_websocket = false;
  // False for a page that came over plain HTTP.
  bool is_secure = true;
};

class ConnectionLimiter : public std::enable_shared_from_this<ConnectionLimiter> {
 public:
  explicit ConnectionLimiter(const ConnectionLimits& limits) : limits_(limits) {}

  void set_limits(const ConnectionLimits& limits);
  // Null for one that is to be dropped without a word.
  std::shared_ptr<const Pass> admit(const asio::ip::address& address, Instant now);
  // For a connection that is closed before its address is known.
  void note_dropped(std::string_view reason, Instant now);

  // Since the start.
  struct Refusals {
    std::uint64_t told = 0;
    std::uint64_t dropped = 0;
  };
  Refusals refusals();

 private:
  struct Origin {
    int connections = 0;
    TokenBucket arrivals;
  };

  const char* objection_to(Origin& origin, Instant now) const;
  void release(const Pass& pass);

  std::mutex mutex_;
  ConnectionLimits limits_;
  std::map<std::string, Origin> origins_;
  std::uint64_t arrivals_ = 0;
  int admitted_ = 0;
  int being_refused_ = 0;
  Refusals refusals_;
  TokenBucket complaints_{10, 0.2};
  TokenBucket drop_complaints_{10, 0.2};
};

}  // namespace orbcade::server
