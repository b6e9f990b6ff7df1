// What a moderator or the host may look at.
#pragma once

#include "server/store/moderation/moderation.hpp"

namespace orbcade::server {

// Throws Forbidden, or BadInput for an unknown player. A moderator's lists are cut to fit a frame.
v1::Desk consult(Store& store, const Actor& actor, const v1::Consult& request, std::int64_t now);

}  // namespace orbcade::server
