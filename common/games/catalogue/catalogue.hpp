// The games that this release ships, in the order that menus show them.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade {

Catalogue catalogue();

}  // namespace orbcade
