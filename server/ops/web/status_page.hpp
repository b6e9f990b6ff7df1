// The page at /: how to join, live matches, leaderboards and recent replays. It has no scripts.
#pragma once

#include <string>

#include "server/runtime/host.hpp"

namespace orbcade::server {

std::string status_page(Host& host, Catalogue games, const protocol::Invite& invite);

}  // namespace orbcade::server
