// The puzzle mode's levels: those that ship with the game, and random ones after them.
#pragma once

#include <span>

#include "common/games/bubbles/levels/level.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::bubbles {

inline constexpr int max_level_number = 9999;
inline constexpr int max_level_seed = 999'999;

// They are part of the rules: a replay names one by its number alone.
std::span<const Level> shipped_levels();
// Version 1 of the rules has only the first so many, and numbers its random ones from there.
inline constexpr int version_1_levels = 50;

// The same seed and number always give the same level. They get harder as `number` rises from 1.
Level random_level(int seed, int number);

// Setup::level if there is one, else the level that the settings name.
Level puzzle_level(const Setup& setup);

}  // namespace orbcade::bubbles
