// Knock-out tournaments: entries, calling players to their rooms, no-shows and results.
// Requests throw Denied or BadInput.
#pragma once

#include <map>
#include <set>
#include <string>

#include "server/lobby/matchmaker.hpp"

namespace orbcade::server {

class Tournaments {
 public:
  Tournaments(Context& context, Directory& directory, Rooms& rooms, Matchmaker& matchmaker);
  void restore(const std::vector<v1::Tournament>& saved);

  void create(const Visitor& owner, const v1::CreateTournament& request);
  void act(const Visitor& visitor, const v1::TournamentAction& request);
  v1::TournamentList list() const;

  void connect(const Visitor& visitor);
  void disconnect(const Visitor& visitor);
  void match_ended(Room& room, const v1::MatchEnd& end);

 private:
  struct Event {
    v1::Tournament state;
    std::set<std::string> followers;
    // For each tie: since when it has been waiting, to be called or for its players.
    std::map<int, Instant> waiting_since;
  };

  Event* unfinished_event_of(const std::string& player);
  void enter(Event& event, const Visitor& visitor);
  void withdraw(Event& event, const std::string& player);
  void start(Event& event);
  void review();
  void review_tie(Event& event, int position);
  void call_players(Event& event, int position);
  void decide(Event& event, int position, bool first_wins);
  void publish(const Event& event);
  static std::string message(const Event& event);

  Context& context_;
  Directory& directory_;
  Rooms& rooms_;
  Matchmaker& matchmaker_;
  std::map<std::string, Event> events_;
  Alarm alarm_;
};

}  // namespace orbcade::server
