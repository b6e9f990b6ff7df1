// Where a bot can take its pair at its own pace, and the first key on the way to each place.
#pragma once

#include "common/games/blobs/rules/state.hpp"

namespace orbcade::blobs {

inline constexpr std::size_t max_placements = 22;

struct Route {
  Placement placement;
  std::optional<Key> first_key;  // none where the pair is there already
};

using Routes = FixedList<Route, max_placements>;

// The shortest routes first. The pair falls `fall_speed` steps a tick, and keys are `key_gap`
// ticks apart.
Routes find_routes(const Piece& start, const Field& field, const Attic& attic, int fall_speed,
                   int key_gap);

}  // namespace orbcade::blobs
