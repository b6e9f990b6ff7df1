// Copies one store into another, of either kind.
#pragma once

#include "server/store/store.hpp"

namespace orbcade::server {

enum class Unfinished : bool { left_out, copied };

// Throws BadInput unless `to` has no players and no nodes. Its tables change all at once or not
// at all. `wants_replay` is asked before each, and may throw. Returns the number of replays.
int copy_store(
    Store& from, Store& to, Unfinished unfinished,
    const std::function<bool()>& wants_replay = [] { return true; });

}  // namespace orbcade::server
