// The bubble shooter's entry in the client's catalogue.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client::bubbles {

const GameEntry& entry();

}  // namespace orbcade::client::bubbles
