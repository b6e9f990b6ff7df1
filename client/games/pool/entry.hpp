// Pool, as the client knows it.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client::pool {

const GameEntry& entry();

}  // namespace orbcade::client::pool
