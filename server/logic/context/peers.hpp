// The other nodes of the arcade, as the lobby sees them. The lobby has one way of doing each thing,
// and never asks whether there are any: cluster/ has an implementation for none, and one for many.
#pragma once

#include "server/logic/context/context.hpp"
#include "server/store/tables/presence.hpp"
#include "server/store/tables/saved_rooms.hpp"

namespace orbcade::server {

class Peers {
 public:
  using Place = std::optional<Whereabouts>;
  // It runs on the store's thread, and returns the number of the login.
  using LoginRecorder = std::int64_t (*)(Store& store, const std::string& player);
  using Done = std::function<void(bool succeeded)>;

  virtual ~Peers() = default;

  virtual NodeId self() const = 0;
  // The node at which the player's connection ends.
  virtual NodeId gateway_of(ConnectionId connection) const = 0;
  // Whether new matches should come here: a node that is draining or overloaded leaves them to any
  // that is not.
  virtual bool wants_matches() = 0;
  // Whether a failure of the store is worth waiting out: true for a remote database, false for a
  // local disk.
  virtual bool expects_store_back() const = 0;
  // The newest version of a game's rules that every node has, so that any can adopt a match.
  virtual int shared_rules(const Game& game) const = 0;

  // To every node, this one included. It may arrive before this returns, or be lost.
  virtual void tell(const v1::Notice& notice) = 0;
  // Asks the node that has the player's session to move it to the room they joined last.
  virtual void summon(const std::string& player) = 0;

  virtual LoginRecorder login_recorder() const = 0;
  virtual void log_out(const std::string& player, std::int64_t login) = 0;
  // A player with these contacts has come or gone.
  virtual void tell_friends(const v1::Contacts& contacts) = 0;

  // Looks for a room that another node may own. `then` may be called before this returns.
  virtual void locate(std::function<Place(Store&)> search,
                      std::function<void(const Place&, bool failed)> then) = 0;
  // For the node that holds a session, after reach() has been called for it.
  virtual void relay_home(NodeId home, const v1::Relayed& message) = 0;
  virtual void reach(const v1::NodeCard& home) = 0;

  // The queue for quick matches. No ticket takes the player out of it. The notice `queue_changed`
  // says when to pair.
  virtual void put_ticket(const std::string& player, std::optional<v1::Ticket> ticket,
                          Done done) = 0;
  // `choose` may run on another thread. It is not given those who are playing against people.
  virtual void take_tickets(Presence::Choose choose, Done done) = 0;
};

}  // namespace orbcade::server
