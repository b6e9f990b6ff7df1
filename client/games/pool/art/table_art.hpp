// The table, seen from above, and the cue.
#pragma once

#include "client/engine/gfx/canvas.hpp"
#include "client/games/pool/scene/layout.hpp"

namespace orbcade::client::pool {

inline constexpr gfx::Colour cloth_colour = gfx::rgb(0x17917c);
inline constexpr gfx::Colour wood_colour = gfx::rgb(0x7a3a1e);
// Shorter than life, so that more of it stays in view.
inline constexpr double cue_length = 1.2;

void draw_table(gfx::Canvas& canvas, const rules::Bed& bed);
// The places of the diamonds on the rails.
FixedList<Place, 18> sights_of(const rules::Bed& bed);

// The cue addressing a ball at `ball`, with its tip `gap` metres short of it.
void draw_cue(gfx::Canvas& canvas, Place ball, const rules::Cue& cue, double gap, gfx::Colour wrap);

}  // namespace orbcade::client::pool
