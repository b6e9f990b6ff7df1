// The table of a round robin or a Swiss, with the tie-breaks of FIDE's handbook, C.07 (2024).
#pragma once

#include "orbcade/v1/lobby.pb.h"

namespace orbcade::server::standings {

// Fills `standings` from the ties that are over.
void rank(v1::Tournament& tournament);

}  // namespace orbcade::server::standings
