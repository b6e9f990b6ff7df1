#include "common/games/ripple/rules/rules.hpp"

#include <algorithm>
#include <tuple>

namespace orbcade::ripple {
namespace {

constexpr std::uint32_t field_purpose = 1;

struct Catcher {
  Point centre;
  std::int64_t reach_squared = 0;
  Seat owner{};
  int depth = 0;
};

using Catchers = FixedList<Catcher, max_dots + max_seats>;

void enter(State& state, Phase phase) {
  state.phase = phase;
  state.phase_began = state.tick;
}

// Waits, if the seed has not come: only a client that has run too far ahead sees that.
void lay_field(State& state, int round) {
  if (!state.next_field) {
    return;
  }
  Random random(*state.next_field);
  state.next_field.reset();
  state.round = round;
  ++state.fields_laid;
  state.field_began = state.tick;
  state.goal_met = never;
  state.dots.clear();
  const int count = is_versus(state) ? state.field_dots : levels[round].dots;
  for (int dot = 0; dot < count; ++dot) {
    state.dots.push_back({random_path(random)});
  }
  for (Player& player : state.seats) {
    player.click.reset();
    player.caught = 0;
    player.points = 0;
  }
  enter(state, Phase::ready);
}

Catchers catchers(const State& state) {
  Catchers found;
  const auto add = [&](Point centre, Tick born, Seat owner, int depth) {
    if (const int age = state.tick - born; catches_at(age)) {
      found.push_back({centre, reach_squared(age, sizes(state)), owner, depth});
    }
  };
  for (std::size_t seat = 0; seat < state.seats.size(); ++seat) {
    if (const std::optional<Click>& click = state.seats[seat].click) {
      add(click->centre, click->born, seat_at(seat), 0);
    }
  }
  for (const Dot& dot : state.dots) {
    add(dot.path.origin, dot.hit, dot.owner, dot.depth);
  }
  return found;
}

// Of the circles that touch a dot, the nearest takes it; then the seat whose turn it is, which
// rotates with the dot and the round; then the shallower link.
const Catcher* first_to_reach(const Catchers& circles, Point place, std::size_t rotation,
                              std::size_t seats) {
  const auto claim = [&](const Catcher& circle) {
    return std::tuple(distance_squared(circle.centre, place),
                      (index(circle.owner) + rotation) % seats, circle.depth);
  };
  const Catcher* first = nullptr;
  for (const Catcher& circle : circles) {
    if (distance_squared(circle.centre, place) <= circle.reach_squared &&
        (first == nullptr || claim(circle) < claim(*first))) {
      first = &circle;
    }
  }
  return first;
}

void spread(State& state) {
  const Catchers circles = catchers(state);
  for (std::size_t which = 0; which < state.dots.size(); ++which) {
    Dot& dot = state.dots[which];
    if (dot.hit != never) {
      continue;
    }
    const Point place = position(dot.path, travel(state));
    if (const Catcher* circle =
            first_to_reach(circles, place, which + state.round, state.seats.size())) {
      dot = {{place, {}}, state.tick, circle->owner, circle->depth + 1};
      Player& player = state.seats[index(dot.owner)];
      ++player.caught;
      player.points += points_per_link * dot.depth;
      player.best_chain = std::max(player.best_chain, player.caught);
      state.last_circle_gone = std::max(state.last_circle_gone, state.tick + circle_ticks);
    }
  }
  if (!is_versus(state) && state.seats[0].caught >= levels[state.round].goal) {
    state.goal_met = std::min(state.goal_met, state.tick);
  }
}

// When the round ends if nobody clicks and no circle catches more.
Tick earliest_round_end(const State& state) {
  Tick end = state.last_circle_gone;
  for (const Player& player : state.seats) {
    if (!player.click) {
      // A click on the window's last tick must be heard of before the round is seen to end.
      const Tick closes = is_versus(state)
                              ? state.phase_began + click_window_ticks + player.click_delay.ticks
                              : never;
      end = std::max(end, std::min(closes, player.leaves));
    }
  }
  return end;
}

void end_round(State& state) {
  if (is_versus(state)) {
    for (Player& player : state.seats) {
      player.score += player.caught;
      player.rounds.push_back(player.caught);
    }
    enter(state, Phase::tally);
  } else if (state.goal_met != never) {
    state.seats[0].score += state.seats[0].points;
    enter(state, Phase::cleared);
  } else {
    enter(state, Phase::missed);
  }
}

Refusal go_on(State& state) {
  if (state.phase == Phase::ending) {
    enter(state, Phase::over);
  } else if (state.phase != Phase::cleared) {
    return "clear the level first";
  } else if (state.round + 1 == level_count) {
    enter(state, Phase::ending);
  } else {
    lay_field(state, state.round + 1);
  }
  return std::nullopt;
}

bool last_round(const State& state) {
  return state.round + 1 >= state.rounds;
}

bool next_field_due(const State& state) {
  if (is_versus(state)) {
    return state.phase == Phase::tally && !last_round(state) &&
           phase_age(state) >= tally_ticks - state.delay;
  }
  // "Continue" may come the moment the last circle goes, and no click is left to misuse the news.
  static_assert(circle_ticks > max_delay_ticks);
  return state.seats[0].click.has_value();
}

}  // namespace

State start_versus(const Setup& setup) {
  setup.refuse_level();
  State state{.version = setup.rules_version,
              .delay = setup.delay,
              .rounds = setup.setting("rounds"),
              .field_dots = setup.setting("dots")};
  const int click_delay =
      state.version == 1 ? version_1_click_delay(setup.delay) : usual_click_delay_ticks;
  for (int seat = 0; seat < setup.seats; ++seat) {
    state.seats.push_back({.click_delay = {click_delay}});
  }
  return state;
}

State start_levels(const Setup& setup) {
  setup.refuse_level();
  return {.version = setup.rules_version,
          .delay = setup.delay,
          .round = setup.setting("level") - 1,
          .seats = {Player{}}};
}

Refusal check_click(const State& state, Seat seat) {
  if (state.phase != Phase::playing) {
    return "wait for the round to start";
  }
  if (state.seats[index(seat)].click) {
    return "you have had your click";
  }
  if (is_versus(state) && phase_age(state) >= click_window_ticks) {
    return "the time to click is up";
  }
  return std::nullopt;
}

Refusal apply(State& state, Seat seat, const Input& input) {
  if (input.kind == continue_input) {
    return go_on(state);
  }
  if (const Refusal refusal = check_click(state, seat)) {
    return refusal;
  }
  const Click click{{input.values[0], input.values[1]}, state.tick + click_delay(state, seat)};
  state.seats[index(seat)].click = click;
  state.last_circle_gone = std::max(state.last_circle_gone, click.born + circle_ticks);
  return std::nullopt;
}

void step(State& state) {
  ++state.tick;
  for (Player& player : state.seats) {
    player.click_delay.step(state.tick);
  }
  const int age = phase_age(state);
  switch (state.phase) {
    case Phase::ready:
      if (age >= (is_versus(state) ? versus_ready_ticks : level_ready_ticks)) {
        enter(state, Phase::playing);
      }
      break;
    case Phase::playing:
      if (state.tick < state.last_circle_gone) {
        spread(state);
      } else if (state.tick >= earliest_round_end(state)) {
        end_round(state);
      }
      break;
    case Phase::tally:
      if (age >= tally_ticks && last_round(state)) {
        enter(state, Phase::over);
      } else if (age >= tally_ticks) {
        lay_field(state, state.round + 1);
      }
      break;
    case Phase::missed:
      if (age >= missed_ticks) {
        lay_field(state, state.round);
      }
      break;
    case Phase::ending:
      if (age >= ending_ticks) {
        enter(state, Phase::over);
      }
      break;
    case Phase::cleared:
    case Phase::over:
      break;
  }
}

bool deal(State& state, const Dealer& dealer) {
  const bool first = state.fields_laid == 0;
  if (state.next_field || !(first || next_field_due(state))) {
    return false;
  }
  state.next_field = dealer.stream(field_purpose, state.fields_laid).next();
  if (first) {
    lay_field(state, state.round);
  }
  return true;
}

// Like a click, leaving counts only once everyone can have heard of it.
void retire(State& state, Seat seat) {
  state.seats[index(seat)].leaves = state.tick + click_delay(state, seat) + 1;
}

std::optional<Outcome> outcome(const State& state) {
  if (state.phase != Phase::over) {
    return std::nullopt;
  }
  Outcome result;
  int best = -1;
  for (std::size_t seat = 0; seat < state.seats.size(); ++seat) {
    const Player& player = state.seats[seat];
    if (player.leaves == never && player.score >= best) {
      result.winner = player.score > best ? std::optional(seat_at(seat)) : std::nullopt;
      best = player.score;
    }
  }
  return result;
}

Tick quiet_until(const State& state) {
  if (!is_versus(state)) {
    return state.tick + 1;
  }
  for (const Player& player : state.seats) {
    if (player.click_delay.is_changing()) {
      return state.phase == Phase::ready ? state.tick + default_delay_ticks : state.tick + 1;
    }
  }
  const int tally_until_news = last_round(state) ? tally_ticks : tally_ticks - state.delay;
  switch (state.phase) {
    case Phase::ready:
      return state.phase_began + versus_ready_ticks + tally_until_news;
    case Phase::playing:
      return std::max(earliest_round_end(state), state.tick) + tally_until_news;
    case Phase::tally:
      return state.phase_began +
             (state.next_field ? tally_ticks + versus_ready_ticks : tally_until_news);
    default:
      return never;
  }
}

}  // namespace orbcade::ripple
