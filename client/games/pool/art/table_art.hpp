// The table, seen from above, and the cue.
#pragma once

#include "client/engine/gfx/canvas.hpp"
#include "client/games/pool/scene/layout.hpp"

namespace orbcade::client::pool {

void draw_table(gfx::Canvas& canvas);

// The cue addressing a ball at `ball`, with its tip `gap` metres short of it.
void draw_cue(gfx::Canvas& canvas, Place ball, const rules::Cue& cue, double gap, gfx::Colour wrap);

}  // namespace orbcade::client::pool
