// A whole match between bots, as a replay. The same arguments give the same bytes.
#pragma once

#include <span>

#include "common/replay/replay.hpp"

namespace orbcade::replay {

// One seat for each level. Throws BadInput for a bad setup.
Replay record_selfplay(Catalogue games, Setup setup, std::span<const int> levels,
                       std::uint64_t seed);

}  // namespace orbcade::replay
