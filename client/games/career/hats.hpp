// What a face wears on top, in the coordinates of its head.
#pragma once

#include "client/games/career/face.hpp"

namespace orbcade::client {

// Those that stand behind the head.
void draw_ears(gfx::Canvas& canvas, const Looks& looks);
void draw_hat(gfx::Canvas& canvas, Hat hat);

}  // namespace orbcade::client
