// The game's rivals, achievements, records and prizes.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::pool {

Career career();

}  // namespace orbcade::client::pool
