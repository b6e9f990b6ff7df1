// The host's commands that moderate: each is the order that a moderator could give in the game.
#pragma once

#include "server/ops/admin/admin.hpp"

namespace orbcade::server {

// As administer().
replay::Json give_order(const Administered& server, const replay::Json& request);

// "90m", "12 hours", "7d" or "2 weeks", up to ten years. Throws BadInput.
std::uint32_t seconds_in_span(std::string_view text);

}  // namespace orbcade::server
