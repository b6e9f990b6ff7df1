// Shows that a level can be cleared, by having the best bot clear it in a real puzzle match.
#pragma once

#include <optional>

#include "common/games/bubbles/levels/level.hpp"

namespace orbcade::bubbles {

inline constexpr int solver_attempts = 40;

struct Solution {
  int shots = 0;
  int seed = 0;  // of the match, which fixes the colours that were dealt
};

// One timed match; the shots that it took, if the bot won.
std::optional<int> attempt_level(const Level& level, int seed, int bot_level);

// Tries the seeds from 1 to solver_attempts. Failure does not prove that the level is impossible.
std::optional<Solution> solve(const Level& level);

}  // namespace orbcade::bubbles
