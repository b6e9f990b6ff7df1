#include "common/games/pool/rules/turns.hpp"

#include <utility>

namespace orbcade::pool {
namespace {

constexpr int rack_pause_ticks = 3 * ticks_per_second;
constexpr int final_pause_ticks = ticks_per_second;

void rack_for(State& state, Seat seat) {
  state.hurrying = 0;
  state.turn = seat;
  enter(state, Phase::racking);
}

// After a shot, or a lapse, in doubles.
void hand_cue_to_partner(State& state) {
  if (state.doubles) {
    Seat& up = state.doubles->up[index(state.turn)];
    state.doubles->reported = up;
    up = has(state.doubles->gone, number(partner_of(up))) ? up : partner_of(up);
  }
}

void award_rack(State& state, Seat winner) {
  Player& player = state.players[index(winner)];
  ++player.racks;
  player.run_outs += state.one_visit && winner == state.turn ? 1 : 0;
  const int pause = player.racks >= state.race ? final_pause_ticks : rack_pause_ticks;
  enter(state, Phase::pausing, state.tick + pause);
}

// The ball that wins comes back in 9-ball unless it has won, and in 8-ball after the break.
void count_pots(State& state) {
  const Played& played = *state.played;
  const int money = money_ball(state.style);
  const bool comes_back =
      has(played.facts.gone(), money) &&
      (state.style == Style::nine_ball ? state.report->verdict != Verdict::win : state.breaking);
  const BallSet stay_down = object_balls & ~(comes_back ? only(money) : 0);
  for (const Pot& pot : played.facts.pots) {
    if (has(stay_down, pot.ball)) {
      state.sunk.push_back({pot.ball, played.seat});
      ++state.players[index(played.seat)].potted;
    }
  }
  for (const int ball : Each(played.facts.off_table & stay_down)) {
    state.sunk.push_back({static_cast<std::uint8_t>(ball), played.seat});
  }
  if (comes_back) {
    spot(state.table, money, state.table.bed().foot_spot(), 1);
  }
  state.dry_shots = (played.facts.potted() & object_balls) != 0 ? 0 : state.dry_shots + 1;
}

void settle_break(State& state, const Ruling& ruling) {
  const Seat next = ruling.verdict == Verdict::go_again ? state.turn : opponent(state.turn);
  const bool tournament = state.style == Style::tournament;
  if (is_foul(ruling.verdict)) {
    state.hand = tournament ? Hand::kitchen : Hand::anywhere;
  }
  return_cue_ball(state);
  // A plain scratch leaves nothing to choose: the cue ball cannot be played as it lies.
  const bool irregular = ruling.cause == Cause::weak_break ||
                         ruling.cause == Cause::eight_on_break ||
                         (ruling.cause == Cause::off_table && ruling.verdict != Verdict::scratch);
  ask(state, next, tournament && irregular ? Phase::choosing : Phase::aiming);
}

}  // namespace

void enter(State& state, Phase phase, Tick until) {
  state.phase = phase;
  state.until = until;
}

void ask(State& state, Seat seat, Phase phase) {
  state.one_visit = state.breaking || (state.one_visit && seat == state.turn);
  state.hurrying = seat == state.turn ? state.hurrying : 0;
  state.turn = seat;
  ++state.decision;
  enter(state, phase, is_solo(state.style) ? state.deadline : state.tick + state.clock_ticks);
}

void return_cue_ball(State& state) {
  if (!has(state.table.balls, cue_ball)) {
    spot(state.table, cue_ball, state.table.bed().head_spot(), -1);
  }
}

FixedList<Option, 4> options(const State& state) {
  if (state.phase != Phase::choosing) {
    return {};
  }
  if (state.report->cause == Cause::push_out) {
    return {Option::play_on, Option::hand_back};
  }
  const Verdict verdict = state.report->verdict;
  FixedList<Option, 4> offered;
  if (verdict != Verdict::scratch) {
    offered.push_back(Option::play_on);
  }
  if (is_foul(verdict)) {
    offered.push_back(Option::take_in_hand);
  }
  if (state.report->cause != Cause::off_table) {
    offered.push_back(Option::break_again);
  }
  if (state.report->cause == Cause::weak_break) {
    offered.push_back(Option::make_them_break);
  }
  return offered;
}

void take_option(State& state, Option option) {
  switch (option) {
    case Option::play_on:
    case Option::take_in_hand:
      state.hand = option == Option::take_in_hand ? Hand::kitchen : Hand::none;
      if (state.hand == Hand::kitchen &&
          state.table.at[cue_ball].x > state.table.bed().head_string()) {
        spot(state.table, cue_ball, state.table.bed().head_spot(), -1);
      }
      ask(state, state.turn);
      break;
    case Option::break_again:
      rack_for(state, state.turn);
      break;
    case Option::make_them_break:
      rack_for(state, opponent(state.turn));
      break;
    case Option::hand_back:
      ask(state, opponent(state.turn));
      break;
  }
}

void settle_match_shot(State& state) {
  const Seat seat = state.turn;
  Player& player = state.players[index(seat)];
  const Ruling ruling = judge(situation_of(state), state.played->stroke.call, state.played->facts);
  state.report = {seat, state.tick, ruling.verdict, ruling.cause, ruling.group != player.group};
  player.group = ruling.group;
  state.players[index(opponent(seat))].group = opposite(ruling.group);
  player.fouls += is_foul(ruling.verdict) ? 1 : 0;
  count_pots(state);
  hand_cue_to_partner(state);
  state.hand = Hand::none;
  const bool broke = std::exchange(state.breaking, false);
  const bool nine = state.style == Style::nine_ball;
  if (nine) {
    state.may_push = broke && !is_foul(ruling.verdict);
    std::uint8_t& fouls = state.fouls_in_a_row[index(seat)];
    fouls = is_foul(ruling.verdict) ? fouls + 1 : 0;
  }

  if (ruling.verdict == Verdict::win || loses_rack(ruling.verdict)) {
    award_rack(state, ruling.verdict == Verdict::win ? seat : opponent(seat));
  } else if (broke && !nine) {
    settle_break(state, ruling);
  } else if (follows_wpa(state.style) && state.dry_shots >= dry_shots_to_stalemate) {
    state.report->cause = Cause::stalemate;
    rack_for(state, state.breaker);
  } else {
    state.hand = is_foul(ruling.verdict) ? Hand::anywhere : Hand::none;
    return_cue_ball(state);
    ask(state, ruling.verdict == Verdict::go_again ? seat : opponent(seat),
        ruling.cause == Cause::push_out ? Phase::choosing : Phase::aiming);
  }
}

void run_out_of_time(State& state) {
  const Seat seat = state.turn;
  Player& player = state.players[index(seat)];
  if (state.phase == Phase::choosing) {
    take_option(state, options(state).front());
    return;
  }
  ++player.fouls;
  hand_cue_to_partner(state);
  state.report = {seat, state.tick, Verdict::foul, Cause::out_of_time};
  state.may_push = false;
  if (++player.lapses >= lapses_to_forfeit) {
    enter(state, Phase::over);
  } else if (state.style == Style::nine_ball &&
             ++state.fouls_in_a_row[index(seat)] >= fouls_to_lose) {
    state.report->verdict = Verdict::third_foul;
    award_rack(state, opponent(seat));
  } else {
    state.hand = state.breaking ? Hand::kitchen : Hand::anywhere;
    ask(state, opponent(seat));
  }
}

void start_next_rack(State& state) {
  if (std::max(state.players[0].racks, state.players[1].racks) >= state.race) {
    enter(state, Phase::over);
    return;
  }
  for (Player& player : state.players) {
    player.extended = false;
  }
  state.report.reset();
  state.breaker = opponent(state.breaker);
  rack_for(state, state.breaker);
}

}  // namespace orbcade::pool
