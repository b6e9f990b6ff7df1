// The bottom of a field: the cannon, its queue, its guide, and the creature that works it.
#pragma once

#include "client/games/bubbles/scene/moment.hpp"

namespace orbcade::client::bubbles {

struct LauncherPose {
  float angle = 0;    // in the rules' units
  float swapped = 1;  // from 0 to 1, how far the latest swap has come
  Colour trim;
};

// The dotted path of a shot at `angle`, and the cell where it would land.
void draw_guide(gfx::Canvas& canvas, BubbleBrush& brush, const Moment& moment, int angle);
void draw_launcher(gfx::Canvas& canvas, BubbleBrush& brush, const Moment& moment,
                   const LauncherPose& pose);

}  // namespace orbcade::client::bubbles
