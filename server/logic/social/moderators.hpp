// Orders from moderators in the game, and from the host's command line.
#pragma once

#include "server/logic/context/directory.hpp"
#include "server/store/moderation/moderation.hpp"

namespace orbcade::server::moderators {

// With the time, and the secret that an invitation needs.
Order order_for(const Context& context, const Actor& actor, const v1::Moderate& request);
void log_action(const v1::Action& action);

void act(Context& context, const Session& moderator, const v1::Moderate& request);

}  // namespace orbcade::server::moderators
