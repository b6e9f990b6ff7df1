#include "client/games/blobs/training/plan_view.hpp"

#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"

namespace orbcade::client::blobs {

void draw_plan(gfx::Canvas& canvas, rules::Field field, std::span<const rules::Move> moves,
               bool colour_shapes) {
  for (int number = 1; const rules::Move& move : moves) {
    const bool is_next = number == 1;
    land_pair(field, move, [&](Vec2 centre, rules::Cell cell) {
      const Colour colour = colour_for(cell).lighter(0.15F);
      if (is_next) {
        canvas.glow(centre, 40, gfx::theme::gold.faded(0.3F));
        canvas.ring(centre, 24, 2.5F, gfx::theme::gold);
      }
      canvas.circle(centre, 20, colour.faded(is_next ? 0.5F : 0.24F));
      canvas.ring(centre, 20, 3, colour);
      canvas.text(std::to_string(number), centre,
                  {21, gfx::white, gfx::Weight::heavy, gfx::Align::centre});
      if (colour_shapes && is_coloured(cell)) {
        gfx::draw_colour_shape(canvas, colour_of(cell), centre + Vec2{14, 14}, 16, gfx::white);
      }
    });
    if (rules::Joins(field).cores().any()) {
      return;
    }
    ++number;
  }
}

void draw_mistake(gfx::Canvas& canvas, rules::Field field, rules::Move move) {
  land_pair(field, move, [&](Vec2 centre, rules::Cell /*cell*/) {
    const Vec2 corner = centre + Vec2{14, -14};
    canvas.outline(Rect::around(centre, {cell_size, cell_size}), 10, 2.5F, gfx::theme::danger);
    canvas.circle(corner, 10, gfx::theme::danger);
    gfx::draw_icon(canvas, gfx::Icon::close, corner, 14, gfx::white);
  });
}

}  // namespace orbcade::client::blobs
