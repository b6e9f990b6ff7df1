#include "common/games/pool/rules/drills.hpp"
#include "common/games/pool/rules/turns.hpp"

namespace orbcade::pool {
namespace {

constexpr int drill_pause_ticks = 100;

void resume(State& state) {
  state.breaking = false;
  state.hand = Hand::anywhere;
  ask(state, Seat{0});
}

// Returns to the layout at `position` in the history, and forgets what came after.
void go_back(State& state, std::size_t position) {
  state.table = state.history[position].table;
  state.drill = state.history[position].drill;
  while (state.history.size() > position) {
    state.history.pop_back();
  }
  state.report.reset();
  resume(state);
}

Refusal retry_stroke(State& state) {
  for (std::size_t position = state.history.size(); position-- > 0;) {
    if (state.history[position].struck) {
      go_back(state, position);
      return std::nullopt;
    }
  }
  return "there is no shot to retry";
}

Refusal move_ball(State& state, const Input& input) {
  const int ball = input.values[0];
  if (state.phase != Phase::aiming) {
    return "wait for the balls to stop";
  }
  if (input.kind == action::lift && !has(state.table.balls, ball)) {
    return "that ball is not on the table";
  }
  if (input.kind == action::place) {
    if (const Refusal refusal = check_place(state, ball, place_in(input))) {
      return refusal;
    }
  }
  remember_layout(state, false);
  if (input.kind == action::lift) {
    state.table.remove(ball);
  } else {
    state.table.put(ball, place_in(input));
  }
  // A drill with a ball moved is no longer that drill.
  state.drill = 0;
  state.report.reset();
  resume(state);
  return std::nullopt;
}

}  // namespace

void remember_layout(State& state, bool struck) {
  if (state.history.full()) {
    state.history.erase(0);
  }
  state.history.push_back({state.table, state.drill, struck});
}

void set_up_drill(State& state, int drill) {
  state.drill = static_cast<std::uint8_t>(drill);
  if (drill == 0) {
    enter(state, Phase::racking);
    return;
  }
  state.table = layout_of(drill_numbered(drill), state.version());
  resume(state);
}

void set_up_position(State& state, const Table& position) {
  state.table = position;
  state.feet = position.feet;
  resume(state);
}

Refusal arrange(State& state, const Input& input) {
  switch (input.kind) {
    case action::undo:
      if (state.history.empty()) {
        return "there is nothing to undo";
      }
      go_back(state, state.history.size() - 1);
      return std::nullopt;
    case action::retry:
      return retry_stroke(state);
    case action::set_up:
    case action::rack_nine:
      state.racks_nine = input.kind == action::rack_nine;
      if (state.phase == Phase::aiming) {
        remember_layout(state, false);
      }
      state.report.reset();
      set_up_drill(state, input.values[0]);
      return std::nullopt;
    default:
      return move_ball(state, input);
  }
}

void settle_practice_shot(State& state) {
  const Facts& facts = state.played->facts;
  const int potted = count(facts.potted() & object_balls);
  Ruling ruling{potted > 0 ? Verdict::go_again : Verdict::next_player};
  if (state.drill != 0) {
    ruling = judge_drill(drill_numbered(state.drill), facts, state.table);
  } else if (facts.off_table != 0) {
    ruling = {Verdict::foul, Cause::off_table};
  } else if (has(facts.potted(), cue_ball)) {
    ruling.verdict = Verdict::scratch;
  }
  state.report = {Seat{0}, state.tick, ruling.verdict, ruling.cause};
  state.players[0].potted += potted;
  state.players[0].fouls += is_foul(ruling.verdict) ? 1 : 0;
  if (state.drill != 0) {
    state.drills_passed |= ruling.verdict == Verdict::win ? 1U << (state.drill - 1) : 0;
    enter(state, Phase::pausing, state.tick + drill_pause_ticks);
  } else {
    return_cue_ball(state);
    resume(state);
  }
}

void go_on_from_drill(State& state) {
  if (std::popcount(state.drills_passed) == drill_count) {
    enter(state, Phase::over);
    return;
  }
  int drill = state.drill;
  if (state.report && state.report->verdict == Verdict::win) {
    do {
      drill = drill % drill_count + 1;
    } while (has(state.drills_passed, drill - 1));
  }
  state.report.reset();
  set_up_drill(state, drill);
}

}  // namespace orbcade::pool
