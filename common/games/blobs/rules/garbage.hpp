// Attacks: how points become garbage, how it is offset, and how it travels and falls.
#pragma once

#include "common/games/blobs/rules/state.hpp"

namespace orbcade::blobs {

inline constexpr int standard_target_points = 70;
inline constexpr int target_points_per_handicap = 10;
inline constexpr int max_handicap = 4;
inline constexpr int max_drop_points = 300;
inline constexpr int all_clear_garbage = 30;
inline constexpr int all_clear_points = all_clear_garbage * standard_target_points;
inline constexpr int max_garbage_per_fall = 30;
inline constexpr int max_garbage_in_tray = 1'000'000;  // from each sender

// The points that one cell of garbage costs, `overtime` ticks after margin time began.
int target_points_after(int start, int overtime);
int target_points(const State& state, Seat seat);

// Offsets the board's own tray with a link's points, and sends what is left.
void attack_with(State& state, Seat seat, int points);
void announce_chain_end(State& state, Seat seat);

// Moves the attacks that are one delay old into the trays.
void land_attacks(State& state);

// Drops what is ready, up to the limit for one fall. Returns the cells that it filled.
Bits drop_garbage(Board& board);

}  // namespace orbcade::blobs
