#include "common/net/interfaces.hpp"

#include <utility>  // before Asio 1.22, which forgets to include it

#include <asio/ip/network_v4.hpp>

#include <iphlpapi.h>

namespace orbcade::net {

std::vector<Interface> lan_interfaces() {
  std::vector<IP_ADAPTER_ADDRESSES> room(512);
  auto size = static_cast<ULONG>(room.size() * sizeof room.front());
  if (GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_DNS_SERVER, nullptr,
                           room.data(), &size) != ERROR_SUCCESS) {
    return {};
  }
  std::vector<Interface> found;
  std::ptrdiff_t routed = 0;
  for (const auto* adapter = room.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) {
      continue;
    }
    for (const auto* own = adapter->FirstUnicastAddress; own != nullptr; own = own->Next) {
      const asio::ip::network_v4 network(
          asio::ip::address_v4(ntohl(
              reinterpret_cast<const sockaddr_in*>(own->Address.lpSockaddr)->sin_addr.s_addr)),
          std::min<unsigned short>(own->OnLinkPrefixLength, 32));
      // The adapters of virtual machines have no gateway.
      found.insert(adapter->FirstGatewayAddress != nullptr ? found.begin() + routed++ : found.end(),
                   {network.address().to_string(), network.broadcast().to_string()});
    }
  }
  return found;
}

}  // namespace orbcade::net
