// The game's rivals, achievements, records and prizes.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::ripple {

Career career();

}  // namespace orbcade::client::ripple
