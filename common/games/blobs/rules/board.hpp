// One board's cycle: a pair enters, is steered and lands; its chain runs; garbage falls.
#pragma once

#include "common/games/blobs/rules/chains/links.hpp"
#include "common/games/blobs/rules/state.hpp"

namespace orbcade::blobs {

// True if the board's pair and its chain are done with, and let_garbage_fall() is to follow.
bool step_board(State& state, Seat seat);
void let_garbage_fall(State& state, Board& board);

Piece entering_piece(const State& state, Pair pair);

// Adds the link that `field` is about to pop to a record, all but its score.
LinkSize record_link(Record& record, const Field& field, int link);

void enter_phase(Board& board, Phase phase, int duration = 0);
void knock_out(Board& board, Tick now);

// How many colours new pairs and ghosts have.
int colours_in_play(const State& state);
// In steps a tick. At 0 a pair waits for its player.
int fall_speed(const State& state);
// How many of the coming pairs the player can see.
int visible_previews(const State& state, const Board& board);

// Its pair has locked, and garbage has yet to fall. No input changes such a board.
inline bool is_resolving(const Board& board) {
  return board.phase >= Phase::landing && board.phase <= Phase::collapsing;
}

inline bool is_topped_out(const Field& field) {
  return field.occupied().has(spawn_column, spawn_row);
}

}  // namespace orbcade::blobs
