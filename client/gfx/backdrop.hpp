// The slowly moving light behind every screen.
#pragma once

#include "client/gfx/canvas.hpp"

namespace orbcade::gfx {

// The two lights that colour a game's backdrop. The first is also its accent.
struct Mood {
  Colour light = rgb(0x62d0ff);
  Colour shade = rgb(0x7a4dff);
};

// Opaque, and cheap for each pixel. `time` is in seconds.
void draw_backdrop(Canvas& canvas, const Rect& area, const Mood& mood, double time);

}  // namespace orbcade::gfx
