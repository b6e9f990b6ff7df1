// The words and figures around the fields.
#pragma once

#include "client/games/bubbles/scene/moment.hpp"
#include "client/games/scene.hpp"

namespace orbcade::client::bubbles {

// `cabinet` is where the seat's field is on the page, and `score` counts up to the real one.
void draw_name_plate(const Stage& stage, const Moment& moment, const Rect& cabinet, int score);
// Between two fields.
void draw_versus_column(const Stage& stage, const Moment& moment, const Rect& area);
// On both sides of the one field of endless or puzzle.
void draw_solo_panels(const Stage& stage, const Moment& moment, const Rect& cabinet, int score,
                      std::string_view level_name);
// On a compact screen, in place of all those.
void draw_name_line(const Stage& stage, const Moment& moment, const Rect& cabinet, int score);
void draw_compact_figures(const Stage& stage, const Moment& moment, Rect area);
// "Ready", "Go!" and how the round ended, in the field's own units.
void draw_banner(gfx::Canvas& canvas, const Moment& moment);

}  // namespace orbcade::client::bubbles
