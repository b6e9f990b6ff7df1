// Who sits with whom in a party's next round.
#pragma once

#include <vector>

#include "common/core/random.hpp"
#include "orbcade/v1/party.pb.h"

namespace orbcade::server::rotation {

// Deals the guests at these positions evenly among the tables, so that they meet those whom they
// have met least, and take turns at the tables that need a bot.
std::vector<std::vector<int>> deal(const v1::Party& party, std::vector<int> players, int tables,
                                   int seats, Random& random);

}  // namespace orbcade::server::rotation
