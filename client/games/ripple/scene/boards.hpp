// The words and figures around and over the field in `versus` and `levels`.
#pragma once

#include "client/games/ripple/scene/pond.hpp"

namespace orbcade::client::ripple {

// The strip above the field.
void draw_scoreboard(const Stage& stage, const rules::State& state, const Page& page);

// What the phase has to say, over the field. `age` is the phase's, in ticks.
void draw_announcement(const Stage& stage, const rules::State& state, const Rect& water, float age);

}  // namespace orbcade::client::ripple
