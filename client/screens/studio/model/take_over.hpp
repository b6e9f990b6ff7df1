// The start of a new match that goes on from a tick of an old one.
#pragma once

#include "client/screens/studio/model/replay_index.hpp"

namespace orbcade::client::studio {

// The match up to `tick`, unfinished, unrated and with no limit of its own on length. Its hashes
// are those of this release's rules, so that the new replay verifies even if the old did not.
replay::Replay ready_to_take_over(const ReplayIndex& replay_index, Tick tick);

}  // namespace orbcade::client::studio
