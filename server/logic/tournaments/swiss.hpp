// Pairs a round of a Swiss: like scores meet, the top half of a group against its bottom half.
#pragma once

#include "orbcade/v1/lobby.pb.h"

namespace orbcade::server::swiss {

// Adds its ties, by the present standings. Nobody meets twice, and the bye goes to the lowest who
// has yet to get a point without playing. False, with nothing added, if that cannot be done.
bool pair_round(v1::Tournament& tournament, std::uint32_t round);

}  // namespace orbcade::server::swiss
