// A bot's search for its next shot, with the real physics and the real rules.
#pragma once

#include "common/games/pool/bot/ideas.hpp"

namespace orbcade::pool {

// The shot as it is meant, before the level's error. The state is in Phase::aiming.
Plan plan_shot(const State& state, const Skill& skill, Random& random);

Option plan_choice(const State& state, const Skill& skill);

// A ball went down off a cushion or another ball.
bool is_trick_pot(const Facts& facts);

}  // namespace orbcade::pool
