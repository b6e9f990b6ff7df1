// The web proxies whose word is taken for a browser's address.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <asio/ip/address.hpp>
#include <asio/ip/network_v6.hpp>

namespace orbcade::server {

class TrustedProxies {
 public:
  // Addresses or networks, as in "127.0.0.1, 10.0.0.0/8". Throws BadInput.
  explicit TrustedProxies(std::string_view list);

  // `forwarded_for` is the X-Forwarded-For of a request from `peer`.
  asio::ip::address client_of(const asio::ip::address& peer, std::string_view forwarded_for) const;

  bool has(const asio::ip::address& address) const;

 private:
  // IPv4 is mapped into IPv6.
  std::vector<asio::ip::network_v6> networks_;
};

}  // namespace orbcade::server
