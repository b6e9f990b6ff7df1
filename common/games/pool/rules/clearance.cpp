#include "common/games/pool/rules/turns.hpp"

namespace orbcade::pool {

void settle_clearance_shot(State& state) {
  const Played& played = *state.played;
  const Ruling ruling = judge(situation_of(state), {}, played.facts);
  const bool foul = is_foul(ruling.verdict);
  Player& player = state.players[0];
  state.report = {Seat{0}, state.tick, ruling.verdict, ruling.cause};
  for (const int ball : Each(played.facts.gone() & object_balls)) {
    if (foul) {
      spot(state.table, ball, state.table.bed().foot_spot(), 1);
    } else {
      state.sunk.push_back({static_cast<std::uint8_t>(ball)});
      ++player.potted;
    }
  }
  return_cue_ball(state);
  state.breaking = false;
  state.hand = foul ? Hand::anywhere : Hand::none;
  if (foul) {
    ++player.fouls;
    state.deadline = std::max(state.tick, state.deadline - foul_cost_ticks);
  }
  player.racks = ruling.verdict == Verdict::win ? 1 : 0;
  if (ruling.verdict == Verdict::win || state.tick >= state.deadline) {
    enter(state, Phase::over);
  } else {
    ask(state, Seat{0});
  }
}

// The time left is counted at the last stroke, so that a slow roll into the pocket costs nothing.
std::int64_t clearance_score(const State& state) {
  const Player& player = state.players[0];
  const int left = player.racks > 0 && state.played ? state.deadline - state.played->start : 0;
  return std::int64_t{player.potted} * points_a_ball +
         std::int64_t{left} * points_a_second / ticks_per_second;
}

}  // namespace orbcade::pool
