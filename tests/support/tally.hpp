// The smallest game that fits the interface, for testing everything that must not know games.
// Seats add to their totals, and the first to the goal wins.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::testing::tally {

inline constexpr std::uint8_t add = input_kind::first_of_game;
inline constexpr std::uint8_t wave = add + 1;  // a gesture
inline constexpr std::uint8_t fail = add + 2;  // makes the rules throw; only in the mode "faulty"

// The modes are "boards", "turns" and "faulty".
const Game& game();
Catalogue catalogue();

}  // namespace orbcade::testing::tally
