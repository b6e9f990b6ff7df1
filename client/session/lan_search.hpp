// A search for the servers that announce themselves on the LAN.
#pragma once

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

class LanSearch {
 public:
  virtual ~LanSearch() = default;

  // Never blocks.
  virtual void update(Instant now) = 0;
  // In the order found.
  virtual const std::vector<LanServer>& servers() const = 0;
};

}  // namespace orbcade::session
