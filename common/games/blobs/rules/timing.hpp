// How long everything takes, in ticks. These are part of the rules.
#pragma once

#include <array>

#include "common/core/tick.hpp"
#include "common/games/blobs/rules/piece.hpp"

namespace orbcade::blobs {

inline constexpr int countdown_ticks = 120;
inline constexpr int result_ticks = 150;

inline constexpr int entry_ticks = 12;
inline constexpr int second_preview_ticks = 16;  // after a pair comes under control
inline constexpr int lock_delay_ticks = 32;
inline constexpr int ledge_hang_ticks = 8;
inline constexpr int max_floor_kicks = 8;
inline constexpr int bounce_ticks = 16;
// The least time from one pair to the next.
inline constexpr int quickest_turn_ticks = 1 + bounce_ticks + entry_ticks;

// In steps a tick.
inline constexpr int versus_fall_speed = steps_per_cell / 16;
inline constexpr int soft_drop_speed = steps_per_cell / 2;

inline constexpr int standard_repeat_delay = 8;
inline constexpr int standard_repeat_interval = 2;
inline constexpr int max_repeat_delay = 30;
inline constexpr int max_repeat_interval = 10;

// For a split half, or garbage, by the number of cells that it falls.
inline constexpr std::array<int, rows + 1> free_fall_ticks{0,  10, 15, 19, 22, 25, 28,
                                                           31, 33, 35, 37, 39, 41, 43};

// A link flashes, bursts, and then, if anything stood on it, that falls and bounces.
inline constexpr int flash_ticks = 30;
inline constexpr int burst_ticks = 25;
constexpr int collapse_ticks(int cells) {
  return 23 + 2 * cells;
}
// From a lock to the first points, at the least. A delay no longer than this cannot be seen.
inline constexpr int hidden_delay_ticks = bounce_ticks + flash_ticks;

inline constexpr int ghost_beat_ticks = 90;
inline constexpr int margin_step_ticks = 16 * ticks_per_second;

}  // namespace orbcade::blobs
