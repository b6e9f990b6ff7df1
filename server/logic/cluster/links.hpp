// The network between nodes, as the logic sees it. A player's connection ends at a gateway, and
// their session is at a home: the node that owns their room. A gateway dials each home it needs.
#pragma once

#include <string_view>

#include "server/store/tables/nodes.hpp"

namespace orbcade::server {

// What the node at the other end of a link is to this one.
enum class Role : bool { gateway, home };

// No call comes back into the logic before it returns. Frames arrive in order at
// Arcade::relayed(); if a link fails, at any point, both ends hear of it at Arcade::link_lost().
class Links {
 public:
  virtual ~Links() = default;

  // Dials it, unless there is a link already. Frames can be sent at once.
  virtual void reach(const v1::NodeCard& home) = 0;
  // With no such link, the frame is dropped.
  virtual void send(NodeId node, Role role, std::string_view payload) = 0;
  // Both links with that node. This end hears no more of them.
  virtual void cut(NodeId node) = 0;
};

}  // namespace orbcade::server
