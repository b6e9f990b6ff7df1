// Which results move ratings.
#pragma once

#include "common/replay/replay.hpp"

namespace orbcade::server {

// For a finished match.
bool moves_ratings(const replay::Replay& played);

}  // namespace orbcade::server
