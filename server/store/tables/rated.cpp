#include "server/store/tables/rated.hpp"

#include <algorithm>

#include "common/replay/playback.hpp"
#include "orbcade/v1/community.pb.h"

namespace orbcade::server {
namespace {

// A forfeit sooner than this is an abort, whatever keys were pressed before it.
constexpr Tick earliest_forfeit{5 * ticks_per_second};
// Whoever leaves after this has waited long enough for an opponent who does not move.
constexpr Tick patience{30 * ticks_per_second};
// What comes this soon after an outage may be what a client had queued before it.
constexpr int resent_ticks = 3 * ticks_per_second;
constexpr int matches_searched_for_aborts = 50;

constexpr std::array both_seats{Seat{0}, Seat{1}};

bool is_move(const Input& input) {
  return input.kind >= input_kind::first_of_game;
}

bool is_deliberate(const Input& input) {
  return is_move(input) || input.kind == input_kind::resign;
}

bool has_input(const replay::Replay& played, Seat seat, Tick from, bool (*wanted)(const Input&)) {
  return std::ranges::any_of(played.inputs, [&](const TimedInput& timed) {
    return timed.seat == seat && timed.tick >= from && wanted(timed.input);
  });
}

std::optional<Tick> last_outage(const replay::Replay& played) {
  const auto mark = std::ranges::find_end(played.inputs, outage_mark,
                                          [](const TimedInput& timed, const Input& input) {
                                            return timed.seat == Seat{0} && timed.input == input;
                                          });
  return mark.empty() ? std::nullopt : std::optional(mark.back().tick);
}

// For a seat that made no move. In turns it may only have been waiting: a turn that runs out is
// marked as a foul.
bool had_no_turn(Catalogue games, const replay::Replay& played, Seat seat, Tick from) {
  const Setup& setup = played.header.setup;
  if (find_mode(find_game(games, setup.game), setup.mode).pacing != Pacing::turns) {
    return false;
  }
  replay::Playback playback(games, played);
  for (playback.run_to(from); !playback.at_end();) {
    playback.step();
    for (const Mark& mark : playback.world().marks()) {
      if (mark.seat == seat && mark.kind == "foul") {
        return false;
      }
    }
  }
  return true;
}

bool was_lost_to_outage(Catalogue games, const replay::Replay& played) {
  const std::optional<Tick> outage = last_outage(played);
  const Outcome& outcome = played.result->outcome;
  return outage && std::ranges::any_of(both_seats, [&](Seat seat) {
           return outcome.winner != seat &&
                  !has_input(played, seat, *outage + resent_ticks, is_deliberate) &&
                  !(outcome.reason == Reason::played && had_no_turn(games, played, seat, *outage));
         });
}

std::optional<v1::Voided> why_void(Catalogue games, const replay::Replay& played) {
  v1::Voided voided;
  if (!moves_ratings(played)) {
    voided.set_cause(v1::Voided::CAUSE_UNFINISHED);
    return voided;
  }
  if (was_lost_to_outage(games, played)) {
    voided.set_cause(v1::Voided::CAUSE_OUTAGE);
    return voided;
  }
  const Outcome& outcome = played.result->outcome;
  const bool forfeit = outcome.reason != Reason::played;
  const auto never_moved = [&](Seat seat) { return !has_input(played, seat, Tick{0}, is_move); };
  // A rack that is run out from the break counts, even if the one who sits it out gives up.
  const auto took_part = [&](Seat seat) {
    const bool gave_up =
        outcome.reason == Reason::resigned && outcome.winner != seat && played.end >= patience;
    return !never_moved(seat) || ((!forfeit || gave_up) && had_no_turn(games, played, seat, {}));
  };
  if (std::ranges::all_of(both_seats, took_part) && !(forfeit && played.end < earliest_forfeit)) {
    return std::nullopt;
  }
  voided.set_cause(v1::Voided::CAUSE_UNPLAYED);
  for (const Seat seat : both_seats) {
    if ((!forfeit || played.end >= patience) && never_moved(seat) &&
        !had_no_turn(games, played, seat, Tick{0})) {
      voided.add_aborted_by(number(seat));
    }
  }
  if (forfeit && outcome.winner && voided.aborted_by().empty()) {
    voided.add_aborted_by(1 - number(*outcome.winner));
  }
  return voided;
}

}  // namespace

std::optional<v1::Voided> void_if_unearned(Catalogue games, replay::Replay& played) {
  std::optional<v1::Voided> voided = played.header.rated ? why_void(games, played) : std::nullopt;
  played.header.rated = played.header.rated && !voided;
  return voided;
}

bool moves_ratings(const replay::Replay& played) {
  const Reason reason = played.result.value().outcome.reason;
  return played.header.rated &&
         (reason == Reason::played || reason == Reason::resigned || reason == Reason::timeout);
}

Aborts aborts_between(Database& database, const std::string& player, std::int64_t from,
                      std::int64_t to) {
  Aborts aborts;
  for (const v1::PastMatch& past : messages_in<v1::PastMatch>(
           database.query("SELECT summary FROM (SELECT position FROM seats WHERE player = ? "
                          "ORDER BY position DESC LIMIT ?) AS newest JOIN matches USING (position) "
                          "WHERE started BETWEEN ? AND ? AND rated = 0",
                          player, matches_searched_for_aborts, from, to))) {
    for (const std::uint32_t seat : past.voided().aborted_by()) {
      if (past.players(static_cast<int>(seat)).id() == player) {
        ++aborts.count;
        aborts.last_ended =
            std::max(aborts.last_ended, past.started() + past.result().ticks() / ticks_per_second);
      }
    }
  }
  return aborts;
}

}  // namespace orbcade::server
