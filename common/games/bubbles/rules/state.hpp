// A match of the bubble shooter at one tick, in any of its modes.
#pragma once

#include <concepts>
#include <optional>

#include "common/core/seat.hpp"
#include "common/core/tick.hpp"
#include "common/games/bubbles/rules/attach.hpp"
#include "common/games/bubbles/rules/flight.hpp"
#include "common/sim/fitted_delay.hpp"

namespace orbcade::bubbles {

enum class Variant : std::uint8_t { versus, endless, puzzle };
enum class Stage : std::uint8_t { countdown, playing, interval, finished };
enum class Phase : std::uint8_t { aiming, flying, reloading, cleared, out, reacting };
enum class Guide : std::uint8_t { full, short_line, off };

std::string_view name(Variant variant);
std::string_view name(Stage stage);
std::string_view name(Phase phase);

inline constexpr int shot_speed = 480;  // flight.hpp's lengths a tick
inline constexpr int countdown_ticks = 80;
inline constexpr int interval_ticks = 150;
inline constexpr int max_drawn_rounds = 3;
inline constexpr int max_rising = narrow_columns - 1;  // bubbles of an attack, after one shot
inline constexpr int max_pending = 99;
inline constexpr int max_score = 999'999'999;

// What the mode and its settings decided. It never changes in a match.
struct Terms {
  Variant variant = Variant::versus;
  int version = 1;
  int seats = 1;
  int delay = 0;  // at the start
  int rounds_to_win = 1;
  int colours = 0;  // on a board that is dealt
  bool specials = false;
  int shot_ticks = 0;     // the launcher fires by itself after this long; 0 for no limit
  int ceiling_shots = 0;  // the ceiling comes down after this many shots, or 0
  int ceiling_ticks = 0;  // or after this long, or 0
  int par = 0;            // shots for three stars
  Board layout;           // each round starts from it; if it is empty, a board is dealt
  bool chain_reactions = false;
  Guide guide = Guide::full;
  bool teams = false;

  // The seat itself, or its team.
  Seat side_of(std::size_t seat) const { return teams ? team_of(seat_at(seat)) : seat_at(seat); }

  void fields(auto& visit) const {
    visit("variant", variant);
    visit("seats", seats);
    visit("delay", delay);
    visit("rounds_to_win", rounds_to_win);
    visit("colours", colours);
    visit("specials", specials);
    visit("shot_ticks", shot_ticks);
    visit("ceiling_shots", ceiling_shots);
    visit("ceiling_ticks", ceiling_ticks);
    visit("par", par);
    visit("layout", layout);
    if (version > 1) {
      visit("chain_reactions", chain_reactions);
      visit("guide", guide);
    }
    if (teams) {
      visit("teams", teams);
    }
  }
};

struct Queued {
  Bubble bubble = Bubble::none;
  std::uint32_t draw = 0;  // picks its colour again, should that colour leave the board

  void fields(auto& visit) const {
    visit("bubble", bubble);
    visit("draw", draw);
  }
};

struct Shot {
  Bubble bubble = Bubble::none;
  int angle = 0;
  Landing landing;
  std::uint32_t draw = 0;  // for the rising bubbles and the new row that may follow it
  Tick fired = never;      // from version 2

  void fields(auto& visit) const {
    visit("bubble", bubble);
    visit("angle", angle);
    visit("landing", landing);
    visit("draw", draw);
    if (fired != never) {
      visit("fired", fired);
    }
  }
};

// What a shot did when it landed.
struct Impact {
  Tick tick{};
  Cell cell;
  Removal removal;
  int points = 0;
  int offset = 0;  // pending bubbles that it cancelled
  int sent = 0;
  FixedList<Cell, max_rising> risen;

  void fields(auto& visit) const {
    visit("tick", tick);
    visit("cell", cell);
    visit("removal", removal);
    visit("points", points);
    visit("offset", offset);
    visit("sent", sent);
    visit("risen", risen);
  }
};

// A chain reaction under way. The bubble that swoops, and its target, are those of Player::shot.
struct Reaction {
  Board falling;  // the others that were cut loose
  Cell from;
  int links = 0;

  void fields(auto& visit) const {
    visit("falling", falling);
    visit("from", from);
    visit("links", links);
  }
};

struct Attack {
  Tick lands{};
  int bubbles = 0;

  void fields(auto& visit) const {
    visit("lands", lands);
    visit("bubbles", bubbles);
  }
};

// A seat's figures over all rounds.
struct Tally {
  int score = 0;
  int shots = 0;
  int popped = 0;
  int dropped = 0;
  int sent = 0;
  int rounds = 0;

  void fields(auto& visit) const {
    visit("score", score);
    visit("shots", shots);
    visit("popped", popped);
    visit("dropped", dropped);
    visit("sent", sent);
    visit("rounds", rounds);
  }
};

struct Player {
  Board board;
  std::array<Queued, 3> queue;  // the loaded bubble first
  Phase phase = Phase::aiming;
  Tick since{};        // when the phase began
  Tick until = never;  // when it ends by itself
  Shot shot;           // the latest
  std::optional<Impact> impact;
  std::optional<Reaction> reaction;
  int shots_to_descent = 0;
  Tick descent_due = never;
  Tick descended = never;  // the latest descent of the ceiling, or new row
  int rows_added = 0;
  int pending = 0;  // bubbles that rise after the next shot
  FixedList<Attack, 8> attacks;
  Tally tally;
  bool retired = false;
  int draws_used = 0;                 // in this round
  FixedList<std::uint32_t, 8> draws;  // revealed and not yet used

  bool has_bubble_in_the_air() const { return phase == Phase::flying || phase == Phase::reacting; }
  bool finished() const { return phase == Phase::cleared || phase == Phase::out; }

  // Everything but the draws still to come.
  void predicted_fields(auto& visit) const {
    visit("board", board);
    visit("queue", queue);
    visit("phase", phase);
    visit("since", since);
    visit("until", until);
    visit("shot", shot);
    visit("impact", impact);
    if (reaction) {
      visit("reaction", *reaction);
    }
    visit("shots_to_descent", shots_to_descent);
    visit("descent_due", descent_due);
    visit("descended", descended);
    visit("rows_added", rows_added);
    visit("pending", pending);
    visit("attacks", attacks);
    visit("tally", tally);
    visit("retired", retired);
    visit("draws_used", draws_used);
  }
  void fields(auto& visit) const {
    predicted_fields(visit);
    visit("draws", draws);
  }
};

struct State {
  Tick tick{};
  Terms terms;
  FittedDelay delay;
  Stage stage = Stage::interval;
  Tick stage_since{};
  int round = 0;  // from 1
  int drawn_rounds = 0;
  std::optional<Seat> round_winner;         // of the round just over: a side
  std::optional<std::uint64_t> round_seed;  // revealed for the round about to start
  FixedList<Player, max_seats> players;

  void fields(auto& visit) const {
    visit("tick", tick);
    visit("terms", terms);
    visit("stage", stage);
    visit("stage_since", stage_since);
    visit("round", round);
    visit("drawn_rounds", drawn_rounds);
    visit("round_winner", round_winner);
    visit("round_seed", round_seed);
    visit("players", players);
    if (terms.version > 1) {
      visit("delay", delay);
    }
  }
};

template <class AnyState>
requires std::same_as<std::remove_const_t<AnyState>, State>
auto* delay_to_fit(AnyState& state, Seat /*seat*/) {
  return state.terms.version > 1 ? &state.delay : nullptr;
}

// The first invariant that does not hold. A state that passes is safe to step and to draw.
std::optional<std::string_view> broken(const State& state);

}  // namespace orbcade::bubbles
