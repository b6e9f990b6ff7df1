// Ripple, as the client knows it.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client::ripple {

const GameEntry& entry();

}  // namespace orbcade::client::ripple
