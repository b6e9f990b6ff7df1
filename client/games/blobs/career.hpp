// The game's rivals, achievements, records and prizes.
#pragma once

#include "client/games/career/career.hpp"

namespace orbcade::client::blobs {

Career career();

}  // namespace orbcade::client::blobs
