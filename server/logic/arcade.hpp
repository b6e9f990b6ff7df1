// The whole of one node's logic, and all the ways into it.
#pragma once

#include <optional>
#include <string>

#include "server/logic/cluster/membership.hpp"
#include "server/logic/login/logins.hpp"

namespace orbcade::server {

// Of the whole arcade. What other nodes have is up to a second old.
struct Census {
  std::int64_t nodes = 1;
  std::int64_t players = 0;
  std::int64_t waiting = 0;
  std::int64_t rooms = 0;
  std::int64_t matches = 0;
};

// The notice that takes a player out of their room and ends their connection.
v1::Notice removal_of(const std::string& player, v1::Error::Code code, std::string_view reason);

class Arcade {
 public:
  Arcade(Context& context, const Recovered& recovered);

  // `origin` names the address that it came from, for the limits on each address.
  void opened(ConnectionId connection, std::string binding, const std::string& origin = {}) {
    logins_.opened(connection, std::move(binding), origin);
  }
  void received(ConnectionId connection, std::string_view payload) {
    logins_.received(connection, payload);
  }
  void closed(ConnectionId connection) { logins_.closed(connection); }
  // Sends a last error, and closes.
  void expel(ConnectionId connection, v1::Error::Code code, std::string_view reason);

  // From other nodes.
  void relayed(NodeId node, Role role, std::string_view payload);
  void link_lost(NodeId node, Role role);
  void noticed(const v1::Notice& notice);

  // Hands every match's progress to the store and closes every connection. Nobody is counted as
  // having dropped, so the matches can go on, after a restart or on another node. Call nothing
  // afterwards.
  void stop();

  Rooms& rooms() { return sessions_.rooms(); }
  Openings& openings() { return sessions_.openings(); }
  Directory& directory() { return sessions_.directory(); }
  const Matchmaker& matchmaker() { return sessions_.matchmaker(); }
  Census census();
  std::size_t connections() const { return logins_.connections(); }

 private:
  void hear_gateway(NodeId gateway, const v1::Relayed& message);
  NodeLoad load();
  void follow_roster();
  void reload_sanctions();
  void adopt();

  Context& context_;
  Sessions sessions_;
  Router router_;
  Logins logins_;
  std::optional<Membership> membership_;
  std::uint64_t renewals_ = 0;
  bool adopting_ = false;
  bool has_rooms_to_load_ = false;
};

}  // namespace orbcade::server
