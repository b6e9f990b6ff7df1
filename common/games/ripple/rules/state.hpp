// The state of the modes that are played in rounds: `versus` and `levels`.
#pragma once

#include <concepts>
#include <optional>

#include "common/core/fixed_list.hpp"
#include "common/core/seat.hpp"
#include "common/games/ripple/rules/dots.hpp"
#include "common/sim/fitted_delay.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::ripple {

inline constexpr std::uint8_t continue_input = click_input + 1;

inline constexpr int max_dots = 80;
inline constexpr int max_rounds = 9;
inline constexpr int points_per_link = 100;

inline constexpr Sizes level_sizes{.dot = 7'000, .circle = 84'000};
inline constexpr Sizes versus_sizes{.dot = 7'000, .circle = 60'000};

inline constexpr int versus_ready_ticks = 120;
inline constexpr int level_ready_ticks = 20;
inline constexpr int click_window_ticks = 10 * ticks_per_second;
inline constexpr int tally_ticks = 150;
inline constexpr int missed_ticks = 90;
inline constexpr int ending_ticks = 6 * ticks_per_second;

struct Level {
  int goal = 0;
  int dots = 0;
};

inline constexpr std::array levels{Level{1, 5},   Level{2, 10},  Level{4, 15},  Level{6, 20},
                                   Level{9, 25},  Level{13, 30}, Level{18, 35}, Level{24, 40},
                                   Level{31, 45}, Level{39, 50}, Level{47, 55}, Level{55, 60}};
inline constexpr int level_count = static_cast<int>(levels.size());

enum class Phase : std::uint8_t {
  ready,    // the dots appear; too early to click
  playing,  // clicks, and the reaction
  tally,    // versus: the round's count is shown
  missed,   // levels: the remaining dots shrink away
  cleared,  // levels: waits for "continue"
  ending,   // levels: after the last one
  over,
};

constexpr std::string_view name(Phase phase) {
  constexpr std::array<std::string_view, 7> names{"ready",   "playing", "tally", "missed",
                                                  "cleared", "ending",  "over"};
  return names.at(static_cast<std::size_t>(phase));
}

struct Dot {
  Path path;  // a dot that is hit keeps its place as the origin, and loses its velocity
  Tick hit = never;
  Seat owner{};
  int depth = 0;  // 1 for a dot that the click itself touched

  void fields(auto& visit) const {
    visit("path", path);
    visit("hit", hit);
    visit("owner", owner);
    visit("depth", depth);
  }
};

struct Player {
  std::optional<Click> click;  // this round's; held back until it is born
  int caught = 0;              // dots, this round
  int points = 0;              // this round, by depth
  int score = 0;               // of finished rounds: dots in versus, points in levels
  int best_chain = 0;
  Tick leaves = never;
  FixedList<int, max_rounds> rounds;  // versus: the dots of each finished round
  // Long enough for a click to reach the server and then every other player.
  FittedDelay click_delay;

  void fields(auto& visit) const {
    visit("click", click);
    visit("caught", caught);
    visit("points", points);
    visit("score", score);
    visit("best_chain", best_chain);
    visit("leaves", leaves);
    visit("rounds", rounds);
  }
};

struct State {
  Tick tick{};
  int version = 1;
  int delay = 0;
  int rounds = 0;      // versus: how many; 0 in levels
  int round = 0;       // or the level; from 0
  int field_dots = 0;  // versus: the dots of each round
  Phase phase = Phase::ready;
  Tick phase_began{};
  int fields_laid = 0;
  Tick field_began{};
  std::optional<std::uint64_t> next_field;  // the seed, once it is revealed
  Tick last_circle_gone{};
  Tick goal_met = never;  // levels
  FixedList<Player, max_seats> seats;
  FixedList<Dot, max_dots> dots;

  void fields(auto& visit) const {
    visit("tick", tick);
    visit("delay", delay);
    visit("rounds", rounds);
    visit("round", round);
    visit("field_dots", field_dots);
    visit("phase", phase);
    visit("phase_began", phase_began);
    visit("fields_laid", fields_laid);
    visit("field_began", field_began);
    visit("next_field", next_field);
    visit("last_circle_gone", last_circle_gone);
    visit("goal_met", goal_met);
    visit("seats", seats);
    visit("dots", dots);
    if (version > 1) {
      FixedList<FittedDelay, max_seats> click_delays;
      for (const Player& player : seats) {
        click_delays.push_back(player.click_delay);
      }
      visit("click_delays", click_delays);
    }
  }
};

constexpr bool is_versus(const State& state) {
  return state.rounds > 0;
}
constexpr Sizes sizes(const State& state) {
  return is_versus(state) ? versus_sizes : level_sizes;
}
// Version 1 has no click delay of its own, and stretches it with the match's.
constexpr int version_1_click_delay(int delay) {
  const int longer =
      std::clamp(delay, version_1_delay_ticks, max_delay_ticks) - version_1_delay_ticks;
  return usual_click_delay_ticks + longer * 6 / 5;
}

inline int click_delay(const State& state, Seat seat) {
  return state.seats[index(seat)].click_delay.ticks;
}

template <class AnyState>
requires std::same_as<std::remove_const_t<AnyState>, State>
auto* delay_to_fit(AnyState& state, Seat seat) {
  return state.version > 1 && is_versus(state) ? &state.seats[index(seat)].click_delay : nullptr;
}

constexpr int phase_age(const State& state) {
  return state.tick - state.phase_began;
}
constexpr Travel travel(const State& state) {
  return static_cast<Travel>(state.tick - state.field_began) * normal_pace;
}
constexpr Stage stage(const Dot& dot, Tick now) {
  return dot.hit == never ? Stage::drifting : stage_at(now - dot.hit);
}

}  // namespace orbcade::ripple
