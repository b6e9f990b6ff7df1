// Ripple: one click starts a chain reaction among drifting dots.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::ripple {

const Game& game();

}  // namespace orbcade::ripple
