// Falling blobs, as the client's menus know it.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client::blobs {

const GameEntry& entry();

}  // namespace orbcade::client::blobs
