// Icons, and the shapes that tell colours apart.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::gfx {

enum class Icon : std::uint8_t {
  none,
  left,
  right,
  up,
  down,
  close,
  check,
  plus,
  minus,
  play,
  pause,
  undo,
  redo,
  star,
  lock,
  gear,
  globe,
  person,
  robot,
  film,
  expand,
  question,
  power,
  crown,
  eye,
  chat,
  trophy,
  podium,
  people,
  speaker,
  monitor,
  gamepad,
  info,
  flag,
  exit,
  more,
  download,
  link,
  to_start,
  step_back,
  step_on,
  picture,
  camera,
  qr_code,
};

void draw_icon(Canvas& canvas, Icon icon, Vec2 centre, float size, Colour colour, float zoom = 1);

// The shape that stands for theme::pieces[piece]: heart, triangle, square, star, diamond, cross,
// ring, bar. Draw it on each piece when the player has asked for colour shapes.
void draw_colour_shape(Canvas& canvas, int piece, Vec2 centre, float size, Colour colour,
                       float zoom = 1);

// Three, of which the first `earned` are gold.
void draw_stars(Canvas& canvas, int earned, Vec2 centre, float size);

// A lit, glossy ball in any colour.
void draw_orb(Canvas& canvas, Vec2 centre, float radius, Colour colour, float zoom = 1);

}  // namespace orbcade::gfx
