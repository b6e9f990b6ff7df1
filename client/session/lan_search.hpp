// Finds the servers that announce themselves on the LAN.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/core/clock.hpp"
#include "common/protocol/invite.hpp"

namespace orbcade::session {

struct LanServer {
  protocol::Invite invite;
  std::string name;  // cleaned, but anybody's text
  int players = 0;
  bool needs_password = false;
  Duration ping{};
  Instant last_seen;
};

// The broadcast address of each network that this computer is on; or, if the variable
// ORBCADE_LAN_SEARCH is set, the IPv4 addresses that it lists, with commas between.
std::vector<std::string> lan_search_targets();

class LanSearch {
 public:
  explicit LanSearch(std::vector<std::string> targets = lan_search_targets());
  ~LanSearch();

  // Never blocks. It asks every two seconds, and forgets a server that stops answering.
  void update(Instant now);
  // In the order found; at most 64.
  const std::vector<LanServer>& servers() const { return servers_; }

 private:
  struct Socket;

  void note(std::string_view answer, const std::string& host, Instant now);

  std::vector<std::string> targets_;
  std::unique_ptr<Socket> socket_;
  Instant asked_;
  std::vector<LanServer> servers_;
};

}  // namespace orbcade::session
