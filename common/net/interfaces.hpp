// This computer's IPv4 networks.
#pragma once

#include <string>
#include <vector>

namespace orbcade::net {

struct Interface {
  std::string address;
  std::string broadcast;
};

// The likeliest to reach other computers comes first.
std::vector<Interface> lan_interfaces();

// The host to put in an invite: for a server that listens everywhere, its address on the LAN.
std::string reachable_host(const std::string& listening_host);

}  // namespace orbcade::net
