// How play passes from one phase to the next: in a match (turns.cpp), a clearance (clearance.cpp)
// and practice (practice.cpp). Only the rules call these.
#pragma once

#include "common/games/pool/rules/state.hpp"

namespace orbcade::pool {

void enter(State& state, Phase phase, Tick until = never);
// Asks a seat to aim or to choose, and starts its clock.
void ask(State& state, Seat seat, Phase phase = Phase::aiming);
// Brings a potted cue ball back, near the head spot.
void return_cue_ball(State& state);

void settle_match_shot(State& state);
void run_out_of_time(State& state);
void take_option(State& state, Option option);
void start_next_rack(State& state);

void settle_clearance_shot(State& state);
std::int64_t clearance_score(const State& state);

void remember_layout(State& state, bool struck);
// Undo, retry, set up, lift and place.
Refusal arrange(State& state, const Input& input);
void set_up_drill(State& state, int drill);
void set_up_position(State& state, const Table& position);
void settle_practice_shot(State& state);
void go_on_from_drill(State& state);

}  // namespace orbcade::pool
