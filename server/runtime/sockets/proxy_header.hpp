// HAProxy's PROXY protocol, versions 1 and 2: a balancer says whose connection it is passing on.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include <asio/ip/address.hpp>

namespace orbcade::server {

inline constexpr std::size_t max_proxy_header_bytes = 1024;

struct ProxyHeader {
  // While this is not 0, read exactly so many more and ask again: none is past the header's end.
  std::size_t bytes_missing = 0;
  // Nothing for the balancer's own connections, such as its health checks.
  std::optional<asio::ip::address> source;
};

// Throws BadInput.
ProxyHeader parse_proxy_header(std::string_view bytes);

}  // namespace orbcade::server
