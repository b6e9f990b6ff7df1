#include "server/logic/tournaments/tie_scheduler.hpp"

#include <array>

#include "server/logic/rooms/seating.hpp"
#include "server/logic/tournaments/bracket.hpp"
#include "server/logic/tournaments/league.hpp"

namespace orbcade::server {
namespace {

constexpr std::chrono::milliseconds tie_review_interval{250};
// Time to look at one result before being called to the next tie.
constexpr std::chrono::seconds rest_time{5};
constexpr std::chrono::seconds no_show_time{60};
// After this, a player is called even out of another match.
constexpr std::chrono::minutes longest_wait_for_player{5};

std::array<v1::Player, 2> players_of(const v1::Tournament& tournament, int position) {
  const v1::Tie& tie = tournament.ties(position);
  return {tournament.entrants(static_cast<int>(tie.first())),
          tournament.entrants(static_cast<int>(tie.second()))};
}

// Being ready counts for more than being there, which counts for more than having left.
int presence(const v1::Room& room, const std::string& player) {
  for (const v1::Member& member : room.members()) {
    if (member.id() == player && member.online()) {
      return member.ready() ? 2 : 1;
    }
  }
  return 0;
}

}  // namespace

void TieScheduler::review() {
  for (auto& [id, event] : events_) {
    if (context_.cut_off || context_.draining) {
      // Nobody is a no-show for a time in which they could not have played.
      event.waiting_since.clear();
      alarm_.set(context_.now + tie_review_interval);
      continue;
    }
    for (int position = 0; position < event.state.ties_size(); ++position) {
      if (bracket::is_playable(event.state.ties(position))) {
        review_tie(event, position);
        alarm_.set(context_.now + tie_review_interval);
      } else if (bracket::is_over(event.state.ties(position))) {
        // A crash can come between storing a tie's winner and storing its room.
        release_room(event.state.ties(position));
      }
    }
  }
}

void TieScheduler::release_room(const v1::Tie& tie) {
  if (Room* room = rooms_.find(tie.room());
      room != nullptr && !room->state().tournament().empty()) {
    room->update([](v1::Room& state) { state.clear_tournament(); });
  }
}

void TieScheduler::review_tie(Event& event, int position) {
  const v1::Tie& tie = event.state.ties(position);
  Instant& since = event.waiting_since.try_emplace(position, context_.now).first->second;
  const Duration waited = context_.now - since;
  if (tie.room().empty()) {
    const bool first_is_out = league::has_withdrawn(event.state, tie.first());
    const bool second_is_out = league::has_withdrawn(event.state, tie.second());
    if (first_is_out || second_is_out) {
      forfeit(event, position, (second_is_out ? 1 : 0) - (first_is_out ? 1 : 0));
    } else if (waited >= longest_wait_for_player) {
      call_players(event, position);
    } else if (waited >= context_.scaled(rest_time)) {
      call_if_free(event, position);
    }
    return;
  }
  const Room* room = rooms_.find(tie.room());
  if (room != nullptr && room->is_busy()) {
    since = context_.now;
  } else if (room == nullptr || seating::free_seats(room->state()) > 0 || waited >= no_show_time) {
    judge_no_show(event, position, room);
  }
}

void TieScheduler::judge_no_show(Event& event, int position, const Room* room) {
  const auto claim = [room](const v1::Player& player) {
    if (player.id().empty()) {
      return -2;
    }
    return room == nullptr || !seating::is_seated(room->state(), player.id())
               ? -1
               : presence(room->state(), player.id());
  };
  const auto players = players_of(event.state, position);
  const int first = claim(players[0]);
  const int second = claim(players[1]);
  // Whoever let the minute run out would hold up every later round as long. They can enter again.
  if (league::is_league(event.state)) {
    const v1::Tie& tie = event.state.ties(position);
    for (const auto& [entrant, own, other] :
         {std::tuple(tie.first(), first, second), std::tuple(tie.second(), second, first)}) {
      if (own >= 0 && own <= other) {
        league::set_withdrawn(event.state, entrant, true);
      }
    }
  }
  forfeit(event, position, first - second);
}

void TieScheduler::forfeit(Event& event, int position, int lead) {
  v1::Tie& tie = *event.state.mutable_ties(position);
  if (league::is_league(event.state)) {
    tie.set_forfeit(true);
    decide(event, position, lead != 0 ? std::optional(lead > 0) : std::nullopt);
  } else {
    decide(event, position, lead != 0 ? lead > 0 : tie.first() < tie.second());
  }
}

void TieScheduler::call_if_free(Event& event, int position) {
  const auto players = players_of(event.state, position);
  const auto call_if_free_here = [this, players, id = event.state.id(), position] {
    const auto found = events_.find(id);
    if (found != events_.end() && found->second.state.ties(position).room().empty() &&
        bracket::is_playable(found->second.state.ties(position)) &&
        !rooms_.is_playing_people(players[0].id()) && !rooms_.is_playing_people(players[1].id())) {
      call_players(found->second, position);
    }
  };
  if (!event.being_asked.insert(position).second) {
    return;
  }
  context_.store.ask(
      [players](Store& store) {
        return !store.rooms().plays_people(players[0].id()) &&
               !store.rooms().plays_people(players[1].id());
      },
      [this, call_if_free_here, id = event.state.id(),
       position](const StoreAnswer<bool>& are_free) {
        if (const auto found = events_.find(id); found != events_.end()) {
          found->second.being_asked.erase(position);
        }
        if (are_free.value) {
          call_if_free_here();
        }
      });
}

void TieScheduler::call_players(Event& event, int position) {
  event.waiting_since[position] = context_.now;
  const auto players = players_of(event.state, position);
  if (players[0].id().empty() || players[1].id().empty()) {
    return;
  }
  v1::Room plan;
  plan.set_kind(v1::Room::KIND_TOURNAMENT);
  plan.set_tournament(event.state.id());
  plan.mutable_options()->set_listed(true);
  *plan.mutable_setup() = event.state.setup();
  for (const v1::Player& player : players) {
    matchmaker_.remove(player.id());
  }
  event.state.mutable_ties(position)->set_room(rooms_.gather(plan, players, false).code());
  publish_(event);
}

void TieScheduler::decide(Event& event, int position, std::optional<bool> first_wins) {
  v1::Tie& tie = *event.state.mutable_ties(position);
  const std::uint32_t winner = first_wins == true ? tie.first() : tie.second();
  if (league::is_league(event.state)) {
    first_wins ? tie.set_winner(winner) : tie.set_drawn(!tie.forfeit());
    league::advance(event.state);
  } else {
    bracket::decide(event.state, position, winner);
  }
  publish_(event);
  if (event.state.has_champion()) {
    context_.publish(event.state);
  }
  release_room(tie);
  alarm_.set(context_.now);
}

void TieScheduler::match_ended(Room& room, const v1::MatchEnd& end) {
  const auto found = events_.find(room.state().tournament());
  if (found == events_.end()) {
    return;
  }
  Event& event = found->second;
  const v1::Result& result = end.result();
  if (!result.has_winner() &&
      !(league::is_league(event.state) && result.reason() == v1::REASON_PLAYED)) {
    return;
  }
  for (int position = 0; position < event.state.ties_size(); ++position) {
    const v1::Tie& tie = event.state.ties(position);
    if (tie.room() == room.code() && bracket::is_over(tie)) {
      release_room(tie);
    } else if (tie.room() == room.code()) {
      event.state.mutable_ties(position)->set_match(end.match());
      decide(event, position,
             result.has_winner() ? std::optional(result.winner() == 0) : std::nullopt);
    }
  }
}

}  // namespace orbcade::server
