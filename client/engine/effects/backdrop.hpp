// The sky and the slowly moving scenery behind every screen, and the brushes that scenery uses.
#pragma once

#include "client/engine/gfx/canvas.hpp"
#include "common/core/random.hpp"

namespace orbcade::gfx {

// Draws in an area that is 720 tall, or 720 wide if it stands upright. `time` is in seconds.
using Scenery = void (*)(Canvas& canvas, const Rect& area, double time);

// The menus' scenery: stars, and a planet with its moons.
void draw_space(Canvas& canvas, const Rect& area, double time);

struct Mood {
  // Two lights that drift over the sky. The first is also the game's accent.
  Colour light = rgb(0x62d0ff);
  Colour shade = rgb(0x7a4dff);
  // The sky, at the top and at the bottom.
  Colour zenith = rgb(0x090c24);
  Colour horizon = rgb(0x1a1450);
  Scenery scenery = draw_space;
};

// Opaque, and cheap for each pixel.
void draw_backdrop(Canvas& canvas, const Rect& area, const Mood& mood, double time);
void draw_scenery(Canvas& canvas, const Rect& area, Scenery scenery, double time);

// From -1 to 1 and back, once in `period`.
float sway(double time, double period);
// Fills from a skyline, given as the y at each x, down to the bottom of `area`.
void draw_ridge(Canvas& canvas, const Rect& area, const Fill& fill,
                const std::function<float(float)>& skyline);
void draw_star_field(Canvas& canvas, const Rect& area, int count, double time);
Vec2 anywhere_in(const Rect& area, Random& random);
// What leaves `area` on one side comes back on the other.
Vec2 drifted(Vec2 start, Vec2 speed, const Rect& area, double time);

// Snow, dust or fireflies.
struct Motes {
  int count = 0;
  Vec2 speed;
  float radius = 1;
  Colour colour;
  bool glows = false;
};
void draw_motes(Canvas& canvas, const Rect& area, const Motes& motes, double time);
// A cord that hangs in loops across the top. `hang` is given each hook and its number.
void draw_garland(Canvas& canvas, const Rect& area, float top, float sag,
                  const std::function<void(Vec2, int)>& hang);
// A wedge of light that fades towards its end and its sides.
void draw_beam(Canvas& canvas, Vec2 from, float angle, float reach, float spread, Colour colour);
void draw_sunburst(Canvas& canvas, Vec2 centre, float radius, float turn, Colour colour);
// A star of four points.
void draw_sparkle(Canvas& canvas, Vec2 centre, float radius, Colour colour);

}  // namespace orbcade::gfx
