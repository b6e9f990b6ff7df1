// Pictures that show no match: the reef, the poster, and one for each tip and mode.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::client::bubbles {

void draw_reef(gfx::Canvas& canvas, const gfx::Rect& area, double time);
void draw_poster(gfx::Canvas& canvas);

void picture_bank(gfx::Canvas& canvas);
void picture_three(gfx::Canvas& canvas);
void picture_line(gfx::Canvas& canvas);
void picture_specials(gfx::Canvas& canvas);
void picture_puzzle(gfx::Canvas& canvas);

}  // namespace orbcade::client::bubbles
