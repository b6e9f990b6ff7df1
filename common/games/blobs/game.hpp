// Falling blobs: its modes, settings and inputs.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::blobs {

const Game& game();

}  // namespace orbcade::blobs
