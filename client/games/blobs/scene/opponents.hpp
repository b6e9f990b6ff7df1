// An opponent's board is known only up to a moment ago, but a chain takes no input. So a chain is
// played ahead to the player's own tick, and its garbage never shows before its pop.
#pragma once

#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

// `ahead` holds the state, where it is neither of the source's own.
Sight sight_of(const session::MatchSource& source, Seat seat, rules::State& ahead);

}  // namespace orbcade::client::blobs
