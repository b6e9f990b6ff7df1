// The shape of a knock-out: who meets whom, and where a winner goes.
#pragma once

#include "orbcade/v1/lobby.pb.h"

namespace orbcade::server::bracket {

// For entrants in seeding order: the best meet last, and get the byes.
void draw(v1::Tournament& tournament);

// Does nothing to a tie that is decided already.
void decide(v1::Tournament& tournament, int tie, std::uint32_t winner);

// These two hold for a tie of any format.
bool is_playable(const v1::Tie& tie);
bool is_over(const v1::Tie& tie);

}  // namespace orbcade::server::bracket
