// The one test that every game and mode must pass.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::testing {

// Checks every mode, at its fewest and most seats, with standard and with random settings.
void check_conformance(const Game& game);

// Checks one setup, such as one with a level.
void check_conformance(const Game& game, Setup setup, std::uint64_t seed);

}  // namespace orbcade::testing
