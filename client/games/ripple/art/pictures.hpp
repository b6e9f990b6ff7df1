// Pictures that show no match: the lake, the poster, and one for each tip.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::client::ripple {

void draw_lake(gfx::Canvas& canvas, const gfx::Rect& area, double time);
void draw_poster(gfx::Canvas& canvas);

void picture_click(gfx::Canvas& canvas);
void picture_chain(gfx::Canvas& canvas);
void picture_ahead(gfx::Canvas& canvas);
void picture_first(gfx::Canvas& canvas);

}  // namespace orbcade::client::ripple
