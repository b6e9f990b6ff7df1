// 8-ball pool: casual, tournament and practice.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::pool {

const Game& game();

}  // namespace orbcade::pool
