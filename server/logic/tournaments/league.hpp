// Round robins and Swiss tournaments, which are paired a round at a time.
#pragma once

#include "orbcade/v1/lobby.pb.h"

namespace orbcade::server::league {

inline constexpr std::uint32_t max_swiss_rounds = 9;

inline bool is_league(const v1::Tournament& tournament) {
  return tournament.format() != v1::FORMAT_KNOCK_OUT;
}

// For entrants in seeding order.
void begin(v1::Tournament& tournament);
// After a result: ranks the entrants and, once the round is over, pairs the next or names the
// champion. A Swiss ends early if no round is left in which nobody meets twice.
void advance(v1::Tournament& tournament);

bool has_withdrawn(const v1::Tournament& tournament, std::uint32_t entrant);
void set_withdrawn(v1::Tournament& tournament, std::uint32_t entrant, bool withdrawn);

}  // namespace orbcade::server::league
