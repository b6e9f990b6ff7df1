#include "common/games/blobs/rules/match.hpp"

#include "common/core/fields.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/controls.hpp"
#include "common/games/blobs/rules/garbage.hpp"
#include "common/games/blobs/rules/solo/arcade.hpp"
#include "common/games/blobs/rules/solo/drill.hpp"
#include "common/games/blobs/rules/solo/exercises.hpp"

namespace orbcade::blobs {
namespace {

Options options_from(const Setup& setup) {
  Options options{.version = setup.rules_version, .seats = setup.seats, .delay = setup.delay};
  if (setup.mode == "tutorial" || setup.mode == "technique") {
    options.style = Style::tutorial;
    options.ghosts = true;
    return options;
  }
  options.colours = setup.setting("colours");
  if (setup.mode == "drill") {
    options.style = Style::drill;
    return options;
  }
  options.ghosts = setup.setting("ghosts") != 0;
  options.bricks = setup.setting("bricks") != 0;
  if (setup.mode == "arcade" || setup.mode == "marathon") {
    options.untimed = setup.mode == "marathon";
    options.style = Style::arcade;
    options.start_level = setup.setting("level");
    return options;
  }
  options.teams = setup.mode == "teams";
  options.wins_needed = setup.setting("rounds");
  options.margin_ticks = setup.setting("margin") * ticks_per_second;
  for (int seat = 0; seat < setup.seats; ++seat) {
    options.handicaps[seat] = setup.setting("handicap_" + std::to_string(seat));
  }
  return options;
}

void enter_stage(State& state, Stage stage) {
  state.stage = stage;
  state.stage_age = 0;
}

void set_out_round(State& state) {
  enter_stage(state, Stage::countdown);
  for (int seat = 0; seat < state.options.seats; ++seat) {
    Board& board = state.boards[seat];
    board = {.controls = board.controls,
             .record = board.record,
             .earlier_score = board.record.score,
             .wins = board.wins,
             .retired = board.retired,
             .supply = {.scatters = board.supply.scatters,
                        .scatters_dealt = board.supply.scatters_dealt}};
    forget_presses(board.controls);
    for (int row = 0; row < state.options.handicaps[seat]; ++row) {
      board.field.fill(board.field.surface(), Cell::garbage);
    }
    if (board.retired) {
      knock_out(board, state.tick);
    }
  }
}

void end_round(State& state, int winner) {
  enter_stage(state, Stage::result);
  state.round_winner = winner;
  state.drawn_rounds += winner == nobody ? 1 : 0;
  for (int seat = 0; seat < state.options.seats; ++seat) {
    state.boards[seat].wins += state.has_won_round(seat_at(seat)) ? 1 : 0;
  }
}

// A loss counts once it is one delay old, when every board may know of it.
void judge_versus(State& state) {
  int survivor = nobody;
  for (int seat = 0; seat < state.options.seats; ++seat) {
    if (state.boards[seat].out_at > state.tick - state.delay.ticks) {
      if (survivor != nobody && state.options.are_rivals(survivor, seat)) {
        return;
      }
      survivor = state.options.teams ? number(team_of(seat_at(seat))) : seat;
    }
  }
  end_round(state, survivor);
}

// A chain that is under way when the clock runs out still counts.
void judge_arcade(State& state) {
  run_arcade_clock(state.arcade);
  const Phase phase = state.boards.front().phase;
  if (phase == Phase::out) {
    end_round(state, nobody);
  } else if (state.arcade.clock == 0 && !state.options.untimed &&
             (phase == Phase::entering || phase == Phase::steering)) {
    end_round(state, 0);
  }
}

// Links cancel each other, then reach the trays, and then garbage falls. In version 1 no attack is
// due on the tick that it is made, and attacks land first.
void play(State& state) {
  ++state.ticks_played;
  if (state.options.version == 1) {
    land_attacks(state);
  }
  std::array<bool, max_seats> settled{};
  for (int seat = 0; seat < state.options.seats; ++seat) {
    settled[seat] = step_board(state, seat_at(seat));
  }
  land_attacks(state);
  for (int seat = 0; seat < state.options.seats; ++seat) {
    if (settled[seat]) {
      let_garbage_fall(state, state.boards[seat]);
    }
  }
  if (state.options.style == Style::versus) {
    judge_versus(state);
  } else if (state.options.style == Style::arcade) {
    judge_arcade(state);
  }
}

bool is_decided(const State& state) {
  const bool won = state.round_winner != nobody;
  switch (state.options.style) {
    case Style::versus:
      return won ? state.boards[state.round_winner].wins >= state.options.wins_needed
                 : state.drawn_rounds >= max_drawn_rounds;
    case Style::arcade:
      return true;
    case Style::drill:
      return won;
    case Style::tutorial:
      return won && state.exercise == course_of(state.exercise).last;
  }
  return true;
}

void move_on(State& state) {
  if (state.options.style == Style::versus) {
    ++state.round;
    set_out_round(state);
    return;
  }
  if (state.round_winner != nobody) {
    ++state.exercise;
  }
  start_again(state);
}

// The hash of a board as its own client predicts it.
struct PredictedBoard {
  const Board& board;

  void fields(auto& visit) const { board.fields_but_supply(visit); }
};

}  // namespace

State start(const Setup& setup) {
  setup.refuse_level();
  State state{.options = options_from(setup), .delay = {setup.delay}};
  for (int seat = 0; seat < setup.seats; ++seat) {
    state.boards.push_back({});
  }
  set_out_round(state);
  enter_stage(state, Stage::playing);  // the server counts down to the first round
  const Style style = state.options.style;
  if (style == Style::arcade) {
    state.arcade.level = state.options.start_level;
    state.arcade.clock = state.options.untimed ? 0 : arcade_ticks;
  } else if (style != Style::versus) {
    state.exercise = setup.setting(style == Style::drill ? "puzzle" : "lesson");
    state.exercise += setup.mode == "technique" ? basics.last : 0;
    start_again(state);
  }
  return state;
}

Refusal apply(State& state, Seat seat, const Input& input) {
  Controls& controls = state.boards[index(seat)].controls;
  const auto key = static_cast<Key>(input.values[0]);
  if (input.kind == kind::press) {
    press(controls, key);
    if (state.stage != Stage::playing) {
      forget_presses(controls);
    }
  } else if (input.kind == kind::release) {
    release(controls, key);
  } else if (input.kind == kind::handling) {
    controls.repeat_delay = input.values[0];
    controls.repeat_interval = input.values[1];
  } else if (state.stage == Stage::result && state.round_winner != nobody) {
    return "this one is solved already";
  } else if (input.kind == kind::undo) {
    return undo(state);
  } else {
    start_again(state);
  }
  return std::nullopt;
}

void step(State& state) {
  state.delay.step(state.tick);
  ++state.stage_age;
  if (state.stage == Stage::playing) {
    play(state);
  } else if (state.stage == Stage::countdown) {
    if (state.stage_age >= countdown_ticks) {
      enter_stage(state, Stage::playing);
    }
  } else if (state.stage_age >= result_ticks && !is_decided(state)) {
    move_on(state);
  }
  ++state.tick;
}

void retire(State& state, Seat seat) {
  Board& board = state.boards[index(seat)];
  board.retired = true;
  if (state.options.version > 1 && is_resolving(board)) {
    // Others have counted on its chain, which runs to its end. The loss dates from now.
    board.out_at = state.tick;
  } else if (board.phase != Phase::out) {
    if (state.options.version == 1) {
      announce_chain_end(state, seat);
    }
    knock_out(board, state.tick);
  }
}

std::optional<Outcome> outcome(const State& state) {
  if (state.stage != Stage::result || state.stage_age < result_ticks || !is_decided(state)) {
    return std::nullopt;
  }
  return state.round_winner == nobody ? Outcome{} : Outcome{seat_at(state.round_winner)};
}

Tick quiet_until(const State& state) {
  return state.tick + 1;
}

std::uint64_t seat_hash(const State& state, Seat seat) {
  return hash_of(PredictedBoard{state.boards[index(seat)]}, state.stage, state.round,
                 state.exercise, state.arcade);
}

Pace pace_of(const State& state, Seat seat) {
  const Record& record = state.boards[index(seat)].record;
  const auto a_minute = [ticks = std::max(state.ticks_played, 1)](std::int64_t count) {
    return (count * 60 * ticks_per_second + ticks / 2) / ticks;
  };
  return {a_minute(record.pieces), a_minute(std::int64_t{record.sent} + record.offset)};
}

Stats stats(const State& state, Seat seat) {
  const Board& board = state.boards[index(seat)];
  const Record& record = board.record;
  Stats figures{{"score", record.score},
                {"pieces", record.pieces},
                {"best_chain", record.best_chain},
                {"all_clears", record.all_clears}};
  if (state.options.style == Style::versus) {
    figures.push_back({"rounds", board.wins});
    figures.push_back({"sent", record.sent});
    figures.push_back({"offset", record.offset});
  } else if (state.options.style == Style::arcade) {
    figures.push_back({"level", state.arcade.level});
  }
  if (state.options.version > 1 && fall_speed(state) > 0) {
    const Pace pace = pace_of(state, seat);
    figures.push_back({"pairs_a_minute", pace.pairs});
    if (state.options.style == Style::versus) {
      figures.push_back({"attack_a_minute", pace.attack});
    }
  }
  return figures;
}

Marks marks(const State& state) {
  Marks found;
  for (int seat = 0; seat < state.options.seats; ++seat) {
    const Board& board = state.boards[seat];
    const Firing& firing = state.firings[seat];
    if (state.stage != Stage::playing || board.age != 0) {
      continue;
    }
    if (board.phase == Phase::landing && firing.links > 1) {
      found.push_back({seat_at(seat), "chain", firing.links});
    } else if (board.phase == Phase::bursting && firing.link_sent > 0 && state.options.seats > 1) {
      found.push_back({seat_at(seat), "attack", firing.link_sent});
    }
  }
  if (state.stage == Stage::result && state.stage_age == 0) {
    found.push_back({seat_at(std::max(state.round_winner, 0)),
                     state.round_winner == nobody ? "draw" : "round", state.round + 1});
  }
  return found;
}

}  // namespace orbcade::blobs
