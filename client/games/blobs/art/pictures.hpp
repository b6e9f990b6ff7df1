// Pictures that show no match: the hills, the poster, and one for each tip.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::client::blobs {

void draw_hills(gfx::Canvas& canvas, const gfx::Rect& area, double time);
void draw_poster(gfx::Canvas& canvas);

void picture_link(gfx::Canvas& canvas);
void picture_chain(gfx::Canvas& canvas);
void picture_attack(gfx::Canvas& canvas);
void picture_cross(gfx::Canvas& canvas);

}  // namespace orbcade::client::blobs
