#include "server/logic/arcade.hpp"

#include "server/logic/cluster/cluster_peers.hpp"
#include "server/logic/cluster/no_peers.hpp"

namespace orbcade::server {

v1::Notice removal_of(const std::string& player, v1::Error::Code code, const char* reason) {
  v1::Notice notice;
  notice.mutable_removal()->set_player(player);
  notice.mutable_removal()->set_code(code);
  notice.mutable_removal()->set_reason(reason);
  return notice;
}

Arcade::Arcade(Context& context, const Recovered& recovered, Cluster* cluster)
    : context_(context),
      sessions_(context, recovered.daily_secret, std::bind_front(&Arcade::expel, this)),
      router_(context, sessions_,
              {std::bind_front(&Arcade::expel, this),
               [this](ConnectionId connection) {
                 context_.connections.close(connection);
                 closed(connection);
               }}),
      logins_(context, router_) {
  if (cluster != nullptr) {
    peers_ = std::make_unique<ClusterPeers>(context, *cluster);
    node_.emplace(
        context, *cluster,
        ClusterNode::Lobby{sessions_, router_, [this] { return load(); },
                           [this](const std::string& id) {
                             noticed(removal_of(id, v1::Error::CODE_BANNED, banned_notice));
                           }});
  } else {
    peers_ = std::make_unique<NoPeers>(
        context, NoPeers::Lobby{std::bind_front(&Arcade::noticed, this),
                                std::bind_front(&Rooms::is_playing_people, &rooms())});
  }
  context.peers = peers_.get();
  sessions_.restore(recovered);
}

void Arcade::expel(ConnectionId connection, v1::Error::Code code, const Message& reason) {
  if (peers_->gateway_of(connection) == peers_->self()) {
    logins_.expel(connection, code, reason);
    return;
  }
  context_.send_error(connection, code, reason, true);
  context_.connections.close(connection);
  sessions_.end(connection, Blame::player);
}

void Arcade::set_password(const std::string& password) {
  context_.options.password = password;
  v1::ServerMessage message;
  message.set_new_password(password);
  for (const auto& [id, session] : directory().all()) {
    context_.send(session.connection, message);
  }
}

void Arcade::noticed(const v1::Notice& notice) {
  if (notice.has_nodes_changed()) {
    node_.value().note_nodes_changed();
  } else if (notice.has_queue_changed()) {
    if (NodeId{notice.queue_changed()} == peers_->self()) {
      sessions_.matchmaker().pair();
    }
  } else if (notice.has_login()) {
    router_.displace(notice.login().player(), notice.login().login());
  } else {
    if (notice.has_summons()) {
      router_.summon(notice.summons());
    }
    sessions_.hear(notice);
    if (notice.has_removal()) {
      router_.remove(notice.removal());
    }
  }
}

NodeLoad Arcade::load() {
  return {context_.takes_matches(), std::ssize(directory().all()), std::ssize(rooms().all()),
          rooms().matches()};
}

Census Arcade::census() {
  const NodeLoad own = load();
  Census census{1, own.players, static_cast<std::int64_t>(matchmaker().waiting()), own.rooms,
                own.matches};
  if (!node_) {
    return census;
  }
  census.waiting = node_->cluster().roster.waiting;
  for (const NodeStatus& node : node_->cluster().roster.nodes) {
    if (id_of(node.card) != peers_->self()) {
      ++census.nodes;
      census.players += node.load.players;
      census.rooms += node.load.rooms;
      census.matches += node.load.matches;
    }
  }
  return census;
}

void Arcade::stop() {
  rooms().flush_journals();
  logins_.dismiss_all();
  if (node_) {
    node_->leave();
  }
}

}  // namespace orbcade::server
