// The furniture of a field: its walls, the losing line, the ceiling, and the warnings on top.
#pragma once

#include "client/games/bubbles/scene/moment.hpp"
#include "client/games/preferences.hpp"

namespace orbcade::client::bubbles {

void draw_cabinet(gfx::Canvas& canvas, const Moment& moment, Colour trim,
                  const Preferences& preferences);
// `bottom` is how far it has come down the field.
void draw_ceiling(gfx::Canvas& canvas, const Board& board, float bottom);
// The bubbles that are about to rise, and what is left until the next descent.
void draw_warnings(gfx::Canvas& canvas, const Moment& moment);

// From 0 to 1: the board trembles before it comes down.
float tremor(const Moment& moment);

}  // namespace orbcade::client::bubbles
