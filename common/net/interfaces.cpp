#include "common/net/interfaces.hpp"

namespace orbcade::net {

std::string reachable_host(const std::string& listening_host) {
  if (listening_host != "0.0.0.0" && listening_host != "::") {
    return listening_host;
  }
  const std::vector<Interface> interfaces = lan_interfaces();
  return interfaces.empty() ? "127.0.0.1" : interfaces.front().address;
}

}  // namespace orbcade::net
