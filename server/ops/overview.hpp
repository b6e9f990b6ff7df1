// What a server shows of itself, as JSON. Private rooms and players' addresses are in none of it
// but all_rooms(), which is for the host alone.
#pragma once

#include "common/replay/json_fields.hpp"
#include "server/runtime/host.hpp"

namespace orbcade::server::overview {

using replay::Json;

// A server with a password, or one that takes players by invitation, names no player, match or room
// in matches() and leaderboard().
bool is_private(Host& host);

Json status(Host& host);
Json all_rooms(Host& host);
Json past_match(const v1::PastMatch& past);
// {"live": [...], "recent": [...]}
Json matches(Host& host);
// Throws BadInput for an unknown game.
Json leaderboard(Host& host, Catalogue games, const std::string& game);

}  // namespace orbcade::server::overview
