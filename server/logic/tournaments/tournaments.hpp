// Knock-out tournaments. One node, the leader, runs them all and owns their rooms; the
// others keep copies and pass requests to it. Requests throw Denied or BadInput.
#pragma once

#include <map>
#include <set>
#include <string>

#include "server/logic/matchmaking/matchmaker.hpp"

namespace orbcade::server {

class Tournaments {
 public:
  using Entry = v1::Notice::Entry;

  Tournaments(Context& context, Directory& directory, Rooms& rooms, Matchmaker& matchmaker);
  // It does nothing once this node is the leader.
  void restore(const std::vector<v1::Tournament>& saved, bool is_leader);
  // Catches up with the store, in case a notice was lost.
  void reload();
  // For one who has been deleted. Their opponents get a walkover.
  void forget_player(const std::string& id);
  bool is_leader() const { return is_leader_; }

  void create(const Session& owner, const v1::CreateTournament& request);
  void act(const Session& session, const v1::TournamentAction& request);
  // A request from another node.
  void hear(const Entry& entry);
  v1::TournamentList list() const;

  void connect(const Session& session, const std::string& follows);
  // Returns the tournament that they followed.
  std::string disconnect(const Session& session);
  void match_ended(Room& room, const v1::MatchEnd& end);

 private:
  struct Event {
    v1::Tournament state;
    std::set<std::string> followers;
    // As they were on entering, to seed those who are not on this node.
    std::map<std::string, double> ratings;
    // For each tie: since when it has been waiting, to be called or for its players.
    std::map<int, Instant> waiting_since;
    // Ties whose players the store is being asked about.
    std::set<int> being_asked;
    bool unsaved = false;
    // Since when this node has known it.
    std::optional<Instant> seen;
  };

  Event& event_called(const std::string& id);
  Event* unfinished_event_of(const std::string& player);
  void look_for_erased();
  void update_copy(Event& event, const v1::Tournament& state);
  void submit(const Session& session, const Entry& entry);
  void take(const Entry& entry);
  void open(const Entry& owner);
  void enter(Event& event, const Entry& entry);
  void withdraw(Event& event, const std::string& player);
  void start(Event& event);
  void review();
  void review_tie(Event& event, int position);
  void call_if_free(Event& event, int position);
  void call_players(Event& event, int position);
  void release_room(const v1::Tie& tie);
  void decide(Event& event, int position, bool first_wins);
  void publish(Event& event);
  void save(Event& event);
  void forget(const std::string& id);
  void tell_those_here(const Event& event);
  static std::string message(const Event& event);

  Context& context_;
  Directory& directory_;
  Rooms& rooms_;
  Matchmaker& matchmaker_;
  std::map<std::string, Event> events_;
  bool is_leader_ = false;
  Alarm alarm_;
};

}  // namespace orbcade::server
