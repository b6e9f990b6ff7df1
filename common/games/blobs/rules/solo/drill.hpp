// Playing at leisure, in drill and the tutorial: undo, starting again, and judging an exercise.
#pragma once

#include "common/games/blobs/rules/state.hpp"
#include "common/sim/input.hpp"

namespace orbcade::blobs {

void remember_for_undo(State& state, const Board& board);
Refusal undo(State& state);

// Sets out the current exercise, or an empty board where there is none.
void start_again(State& state);

// Called as a pair locks.
void advance_exercise(const State& state, Board& board);

// Ends the exercise, if its goal is met or its pairs have run out.
void judge_exercise(State& state);

}  // namespace orbcade::blobs
