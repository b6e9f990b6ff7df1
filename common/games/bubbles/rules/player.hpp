// One seat's round: firing, landing, and the ceiling. Nothing here looks at another seat.
#pragma once

#include "common/games/bubbles/rules/state.hpp"

namespace orbcade::bubbles {

// From a landing to the next shot, at the least.
int reload_ticks(const Terms& terms);

// A fresh board and queue; the same seed gives every seat the same. Play opens at `opening`.
void set_up(Player& player, const Terms& terms, std::uint64_t seed, Tick now, Tick opening);
void fire(Player& player, const Terms& terms, int angle, Tick now);
void play_tick(Player& player, const Terms& terms, int delay, Tick now);
void finish(Player& player, Phase how, Tick now);

}  // namespace orbcade::bubbles
