// The games that this client can show.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client {

// In the order of the rules' catalogue.
std::span<const GameEntry* const> game_entries();
// Throws BadInput for a game that has no scene.
const GameEntry& find_entry(std::string_view game);

}  // namespace orbcade::client
