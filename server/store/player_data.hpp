// All that a server keeps about one player, for that player to download.
#pragma once

#include "server/store/store.hpp"

namespace orbcade::server {

// One piece: first the account, and then its matches, newest first.
v1::PlayerData player_data(Store& store, const std::string& id, std::int64_t position,
                           std::int64_t now);

}  // namespace orbcade::server
