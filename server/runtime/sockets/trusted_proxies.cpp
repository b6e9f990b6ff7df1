#include "server/runtime/sockets/trusted_proxies.hpp"

#include <algorithm>
#include <charconv>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace orbcade::server {
namespace {

asio::ip::address_v6 as_v6(const asio::ip::address& address) {
  return address.is_v4() ? make_address_v6(asio::ip::v4_mapped, address.to_v4()) : address.to_v6();
}

std::string_view take_last_item(std::string_view& list) {
  const std::size_t comma = list.rfind(',');
  const std::string_view item = trimmed(list.substr(comma + 1));
  list = list.substr(0, comma == std::string_view::npos ? 0 : comma);
  return item;
}

}  // namespace

TrustedProxies::TrustedProxies(std::string_view list) {
  while (!trimmed(list).empty()) {
    const std::string_view item = take_last_item(list);
    const std::size_t slash = item.find('/');
    asio::error_code bad;
    const auto address = asio::ip::make_address(std::string(item.substr(0, slash)), bad);
    const int all_bits = address.is_v4() ? 32 : 128;
    int bits = all_bits;
    const char* end = item.data() + item.size();
    if (bad ||
        (slash != item.npos &&
         (item.ends_with('/') || std::from_chars(item.data() + slash + 1, end, bits).ptr != end)) ||
        bits < 0 || bits > all_bits) {
      throw BadInput("\"{}\" is not an IP address, or a network such as 10.0.0.0/8",
                     shortened(item, 60));
    }
    networks_.push_back(asio::ip::network_v6(as_v6(address), 128 - all_bits + bits).canonical());
  }
}

bool TrustedProxies::has(const asio::ip::address& address) const {
  return std::ranges::any_of(networks_, [&address](const asio::ip::network_v6& network) {
    return asio::ip::network_v6(as_v6(address), network.prefix_length()).canonical() == network;
  });
}

// Each proxy adds its caller at the end. Whatever stands before the first stranger, it may have
// forged.
asio::ip::address TrustedProxies::client_of(const asio::ip::address& peer,
                                            std::string_view forwarded_for) const {
  asio::ip::address client = peer;
  while (has(client) && !forwarded_for.empty()) {
    asio::error_code bad;
    const auto caller = asio::ip::make_address(std::string(take_last_item(forwarded_for)), bad);
    if (bad) {
      break;
    }
    client = caller;
  }
  return client;
}

}  // namespace orbcade::server
