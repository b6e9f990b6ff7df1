// Plays out the tournaments that have started: it calls players to their ties' rooms, and decides
// each tie by its match or by a no-show.
#pragma once

#include "server/logic/matchmaking/matchmaker.hpp"
#include "server/logic/tournaments/event.hpp"

namespace orbcade::server {

class TieScheduler {
 public:
  using Event = TournamentEvent;
  // Stores a tournament that has changed, and tells those who follow it.
  using Publish = std::function<void(Event&)>;

  TieScheduler(Context& context, Rooms& rooms, Matchmaker& matchmaker, TournamentEvents& events,
               Publish publish)
      : context_(context),
        rooms_(rooms),
        matchmaker_(matchmaker),
        events_(events),
        publish_(std::move(publish)),
        alarm_(context.alarms, [this] { review(); }) {}

  // Call it when a bracket has been drawn or changed from outside.
  void wake() { alarm_.set(context_.now); }
  void match_ended(Room& room, const v1::MatchEnd& end);

 private:
  void review();
  void review_tie(Event& event, int position);
  void call_if_free(Event& event, int position);
  void call_players(Event& event, int position);
  void release_room(const v1::Tie& tie);
  // `lead` is above zero if the first has the better claim.
  void forfeit(Event& event, int position, int lead);
  void judge_no_show(Event& event, int position, const Room* room);
  // Only a league's tie can end with no winner.
  void decide(Event& event, int position, std::optional<bool> first_wins);

  Context& context_;
  Rooms& rooms_;
  Matchmaker& matchmaker_;
  TournamentEvents& events_;
  Publish publish_;
  Alarm alarm_;
};

}  // namespace orbcade::server
