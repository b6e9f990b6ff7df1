// What a node of a cluster does besides running its lobby: it holds a lease, gives a home to
// sessions whose connections end elsewhere, and adopts the rooms of nodes that have gone.
#pragma once

#include "server/logic/cluster/membership.hpp"
#include "server/logic/login/router.hpp"

namespace orbcade::server {

class ClusterNode {
 public:
  struct Lobby {
    Sessions& sessions;
    Router& router;
    std::function<NodeLoad()> load;
    std::function<void()> enforce_sanctions;
  };

  ClusterNode(Context& context, Cluster& cluster, Lobby lobby);

  void relayed(NodeId node, Role role, std::string_view payload);
  void link_lost(NodeId node, Role role);
  void note_nodes_changed() { membership_.beat_within({}); }
  // Gives up the lease, so that others adopt its rooms at once.
  void leave();

  const Cluster& cluster() const { return cluster_; }

 private:
  void hear_gateway(NodeId gateway, const v1::Relayed& message);
  void follow_roster();
  void adopt();

  Context& context_;
  Cluster& cluster_;
  Lobby lobby_;
  Sessions& sessions_ = lobby_.sessions;
  Membership membership_;
  std::uint64_t renewals_ = 0;
  bool adopting_ = false;
  bool has_rooms_to_load_ = false;
};

}  // namespace orbcade::server
