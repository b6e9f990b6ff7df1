#include "common/net/interfaces.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <array>

#include "common/protocol/crypto.hpp"

namespace orbcade::net {
namespace {

std::string dotted(const sockaddr* address) {
  std::array<char, INET_ADDRSTRLEN> text{};
  inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(address)->sin_addr, text.data(),
            text.size());
  return text.data();
}

}  // namespace

std::vector<Interface> lan_interfaces() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) {
    return {};
  }
  const protocol::Owned<ifaddrs, freeifaddrs> list(first);
  std::vector<Interface> found;
  std::ptrdiff_t connected = 0;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    constexpr unsigned wanted = IFF_UP | IFF_BROADCAST;
    if (entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET &&
        (entry->ifa_flags & wanted) == wanted) {
      sockaddr_in everyone = *reinterpret_cast<const sockaddr_in*>(entry->ifa_addr);
      everyone.sin_addr.s_addr |=
          ~reinterpret_cast<const sockaddr_in*>(entry->ifa_netmask)->sin_addr.s_addr;
      // Interfaces that are up and connected come first.
      const bool running = (entry->ifa_flags & IFF_RUNNING) != 0;
      found.insert(running ? found.begin() + connected++ : found.end(),
                   {dotted(entry->ifa_addr), dotted(reinterpret_cast<sockaddr*>(&everyone))});
    }
  }
  return found;
}

}  // namespace orbcade::net
