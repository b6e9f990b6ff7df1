// The arcade game's clock, levels and special combos.
#pragma once

#include "common/games/blobs/rules/chains/links.hpp"
#include "common/games/blobs/rules/state.hpp"

namespace orbcade::blobs {

inline constexpr int arcade_ticks = 180 * ticks_per_second;
inline constexpr int max_level = 20;
inline constexpr int blobs_per_level = 24;
inline constexpr int levels_per_colour = 4;

// What earns each special combo, and what it gives.
inline constexpr int prism_colours = 2;
inline constexpr int prism_ticks = 5 * ticks_per_second;
inline constexpr int max_time_won = 120 * ticks_per_second;
inline constexpr int giant_group = 7;
inline constexpr int cascade_links = 4;
inline constexpr int effect_ticks = 20 * ticks_per_second;
inline constexpr int all_clear_points_per_level = 3000;

int arcade_colours(const State& state);
int arcade_fall_speed(const Arcade& arcade);
int points_multiplier(const Arcade& arcade);

void reward_link(State& state, const LinkSize& size);
void reward_all_clear(State& state);
void run_arcade_clock(Arcade& arcade);

}  // namespace orbcade::blobs
