#include "server/logic/arcade.hpp"

#include <algorithm>

#include "server/logic/context/log.hpp"

namespace orbcade::server {
namespace {

// Few enough at a time that the node's own journals are not held up for long.
constexpr std::int64_t most_adopted = 250;
constexpr std::int64_t fewest_adopted = 8;
constexpr std::chrono::milliseconds adoption_interval{50};
// In case a notice was lost.
constexpr std::uint64_t renewals_between_reloads = 10;

}  // namespace

v1::Notice removal_of(const std::string& player, v1::Error::Code code, std::string_view reason) {
  v1::Notice notice;
  notice.mutable_removal()->set_player(player);
  notice.mutable_removal()->set_code(code);
  notice.mutable_removal()->set_reason(std::string(reason));
  return notice;
}

Arcade::Arcade(Context& context, const Recovered& recovered)
    : context_(context),
      sessions_(context, recovered.daily_secret, std::bind_front(&Arcade::expel, this)),
      router_(context, sessions_,
              {std::bind_front(&Arcade::expel, this),
               [this](ConnectionId connection) {
                 context_.connections.close(connection);
                 closed(connection);
               }}),
      logins_(context, router_) {
  sessions_.restore(recovered);
  if (context.cluster == nullptr) {
    return;
  }
  const auto node_gone = [this](NodeId node) {
    context_.cluster->links.cut(node);
    link_lost(node, Role::home);
    link_lost(node, Role::gateway);
  };
  membership_.emplace(
      context, Membership::Listener{[this] { return load(); }, [this] { rooms().note_contact(); },
                                    node_gone, [this] { follow_roster(); }});
}

void Arcade::expel(ConnectionId connection, v1::Error::Code code, std::string_view reason) {
  if (context_.cluster == nullptr ||
      context_.cluster->gateway_of(connection) == context_.cluster->self) {
    logins_.expel(connection, code, reason);
    return;
  }
  context_.send_error(connection, code, reason, true);
  context_.connections.close(connection);
  sessions_.end(connection, Blame::player);
}

void Arcade::relayed(NodeId node, Role role, std::string_view payload) {
  if (v1::Relayed message;
      message.ParseFromArray(payload.data(), static_cast<int>(payload.size()))) {
    role == Role::home ? router_.hear(node, message) : hear_gateway(node, message);
  }
}

void Arcade::hear_gateway(NodeId gateway, const v1::Relayed& message) {
  Cluster& cluster = *context_.cluster;
  const std::optional<ConnectionId> guest = cluster.find_guest(gateway, message.connection());
  if (!guest) {
    if (message.has_transfer()) {
      sessions_.arrive(cluster.add_guest(gateway, message.connection()), message.transfer());
    }
  } else if (v1::ClientMessage request; message.has_frame()) {
    if (request.ParseFromString(message.frame())) {
      sessions_.handle(*guest, request);
    }
  } else if (message.has_departure() && message.departure() == v1::Relayed::DEPARTURE_CLOSED) {
    cluster.remove_guest(*guest);
    sessions_.end(*guest, Blame::player);
  } else if (message.has_departure()) {
    v1::Relayed answer;
    answer.set_connection(message.connection());
    *answer.mutable_transfer() = sessions_.depart(*guest, message.departure());
    cluster.remove_guest(*guest);
    cluster.relay(gateway, Role::gateway, answer);
  }
}

void Arcade::link_lost(NodeId node, Role role) {
  if (role == Role::home) {
    router_.lose(node);
    return;
  }
  for (const ConnectionId guest : context_.cluster->guests_of(node)) {
    context_.cluster->remove_guest(guest);
    sessions_.end(guest, Blame::server);
  }
}

void Arcade::noticed(const v1::Notice& notice) {
  if (notice.has_nodes_changed()) {
    membership_.value().beat_within({});
  } else if (notice.has_queue_changed()) {
    if (NodeId{notice.queue_changed()} == context_.cluster->self) {
      sessions_.matchmaker().pair_shared();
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
  if (context_.cluster == nullptr) {
    return census;
  }
  census.waiting = context_.cluster->roster.waiting;
  for (const NodeStatus& node : context_.cluster->roster.nodes) {
    if (id_of(node.card) != context_.cluster->self) {
      ++census.nodes;
      census.players += node.load.players;
      census.rooms += node.load.rooms;
      census.matches += node.load.matches;
    }
  }
  return census;
}

void Arcade::follow_roster() {
  const Roster& roster = context_.cluster->roster;
  const bool is_needed = roster.orphan_rooms > 0 || roster.lacks_leader;
  if (!adopting_ && (has_rooms_to_load_ || (is_needed && (wants_matches(context_) ||
                                                          sessions_.tournaments().is_leader())))) {
    adopt();
  }
  if (roster.waiting > 1) {
    sessions_.matchmaker().pair_shared();
  }
  if (++renewals_ % renewals_between_reloads == 0) {
    sessions_.tournaments().reload();
    reload_sanctions();
  }
}

void Arcade::reload_sanctions() {
  const auto found = std::make_shared<Sanctions>();
  const auto enforce = [this, found](const std::optional<StoreFailure>& failure) {
    if (failure) {
      context_.note_failure(*failure);
      return;
    }
    for (auto& [id, session] : directory().all()) {
      session.account.muted = found->muted.contains(id);
    }
    for (const std::string& id : found->banned) {
      noticed(removal_of(id, v1::Error::CODE_BANNED, banned_notice));
    }
  };
  context_.store.post([found](Store& store) { *found = store.accounts().sanctions(); }, enforce);
}

void Arcade::adopt() {
  const Roster& roster = context_.cluster->roster;
  const std::int64_t takers =
      std::count_if(roster.nodes.begin(), roster.nodes.end(),
                    [](const auto& node) { return node.load.takes_matches; });
  const std::int64_t share =
      wants_matches(context_)
          ? std::clamp(roster.orphan_rooms / std::max<std::int64_t>(takers, 1) + 1, fewest_adopted,
                       most_adopted)
          : 0;
  const auto found = std::make_shared<Recovered>();
  adopting_ = true;
  context_.store.post(
      [found, share, held = rooms().codes()](Store& store) { *found = store.adopt(share, held); },
      [this, found](const std::optional<StoreFailure>& failure) {
        adopting_ = false;
        // After a failure the rooms may be this node's even so, and the next try loads them.
        has_rooms_to_load_ = failure || found->has_more;
        if (failure) {
          context_.note_failure(*failure);
          return;
        }
        sessions_.restore(*found);
        if (!found->rooms.empty()) {
          context_.counters.rooms_adopted += found->rooms.size();
          log::info("rooms adopted", {{"rooms", std::to_string(found->rooms.size())},
                                      {"matches", std::to_string(found->running.size())}});
          membership_->beat_within(adoption_interval);
        }
      });
}

void Arcade::stop() {
  rooms().flush_journals();
  logins_.dismiss_all();
  if (context_.cluster != nullptr) {
    context_.save([](Store& store) {
      store.journals().forget_all();
      store.nodes().leave();
    });
  }
}

}  // namespace orbcade::server
