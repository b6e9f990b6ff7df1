// A server that is alone. What nodes would share through the store stays in memory, so logging in
// and queueing write nothing.
#pragma once

#include <map>

#include "server/logic/context/peers.hpp"

namespace orbcade::server {

class NoPeers final : public Peers {
 public:
  struct Lobby {
    std::function<void(const v1::Notice&)> hear;
    std::function<bool(const std::string& player)> is_playing_people;
  };

  NoPeers(Context& context, Lobby lobby);

  NodeId self() const override { return NodeId::alone; }
  NodeId gateway_of(ConnectionId /*connection*/) const override { return self(); }
  bool wants_matches() override { return true; }
  bool expects_store_back() const override { return false; }
  void tell(const v1::Notice& notice) override { lobby_.hear(notice); }
  void summon(const std::string& /*player*/) override {}
  LoginRecorder login_recorder() const override;
  void log_out(const std::string& /*player*/, std::int64_t /*login*/) override {}
  void tell_friends(const v1::Contacts& contacts) override;
  void locate(std::function<Place(Store&)> search,
              std::function<void(const Place&, bool failed)> then) override;
  void relay_home(NodeId /*home*/, const v1::Relayed& /*message*/) override {}
  int shared_rules(const Game& game) const override { return game.rules_version; }
  void reach(const v1::NodeCard& /*home*/) override {}
  void put_ticket(const std::string& player, std::optional<v1::Ticket> ticket, Done done) override;
  void take_tickets(Presence::Choose choose, Done done) override;

 private:
  void call_for_pairing();

  Context& context_;
  Lobby lobby_;
  std::map<std::string, v1::Ticket> tickets_;
  Alarm pairing_alarm_;
};

}  // namespace orbcade::server
