// How large the interface is on a display, and which form it takes.
#pragma once

#include "client/engine/ui/ui.hpp"

namespace orbcade::client {

struct Display {
  // The pixels in one point, as a page's devicePixelRatio.
  float pixel_ratio = 1;
  // It is worked mainly by finger.
  bool coarse = false;

  struct Fit {
    float unit = 1;  // in pixels
    ui::Form form = ui::Form::wide;
  };
  // `zoom` is the player's own setting, which a compact screen has no room for.
  Fit fit(gfx::Vec2 pixels, float zoom) const;
};

}  // namespace orbcade::client
