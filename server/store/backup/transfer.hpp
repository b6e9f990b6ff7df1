// Copies one store into another, of either kind.
#pragma once

#include "server/store/store.hpp"

namespace orbcade::server {

enum class Unfinished : bool { left_out, copied };

// Throws BadInput unless `to` has no players and no nodes. Its tables change all at once or not
// at all. Returns the number of replays.
int copy_store(Store& from, Store& to, Unfinished unfinished);

}  // namespace orbcade::server
