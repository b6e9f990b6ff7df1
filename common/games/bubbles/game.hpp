// The bubble shooter's entry in the catalogue.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::bubbles {

const Game& game();

}  // namespace orbcade::bubbles
