// Draws where pairs should go, in a board's own coordinates.
#pragma once

#include "client/games/blobs/art/look.hpp"
#include "common/games/blobs/bot/search.hpp"

namespace orbcade::client::blobs {

// Calls `visit(centre, cell)` for each half of the pair, where it comes to rest, and leaves it
// there.
void land_pair(rules::Field& field, rules::Move move, auto visit) {
  const rules::Field before = field;
  place(field, move.pair, move.placement);
  for (int x = 0; x < rules::columns; ++x) {
    for (int y = before.height(x); y < field.height(x); ++y) {
      visit(cell_centre(x, y), field.at(x, y));
    }
  }
}

// Outlines the moves and numbers them, as far as the first that pops.
void draw_plan(gfx::Canvas& canvas, rules::Field field, std::span<const rules::Move> moves,
               bool colour_shapes);
// Crosses out where a pair went.
void draw_mistake(gfx::Canvas& canvas, rules::Field field, rules::Move move);

}  // namespace orbcade::client::blobs
