// A bot's choice for one pair: build, fire, counter, harass or dig.
#pragma once

#include "common/games/blobs/bot/situation.hpp"

namespace orbcade::blobs {

Placement choose_placement(const Situation& situation, const Skill& skill, std::uint64_t seed);

}  // namespace orbcade::blobs
