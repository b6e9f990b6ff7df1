// Numbered balls as lit spheres that turn with their true spin.
#pragma once

#include "client/engine/gfx/canvas.hpp"
#include "client/games/pool/scene/layout.hpp"

namespace orbcade::client::pool {

// A unit quaternion in the table's axes. At rest it shows the number upright.
struct Orientation {
  rules::Vec3 axis;
  double scalar = 1;

  // `turn` is an axis times an angle in radians.
  Orientation turned(rules::Vec3 turn) const;
};

// How a ball lies before it has rolled: the number showing, a little askew.
Orientation as_racked(int ball);

struct BallLook {
  int ball = 0;
  Vec2 centre;
  Orientation orientation;
  float radius = ball_size;
  float light = 1;  // 0 once it has sunk out of sight
};

gfx::Colour colour_of(int ball);

// Shadows first, then the balls in one draw call.
void draw_balls(gfx::Canvas& canvas, std::span<const BallLook> balls);

}  // namespace orbcade::client::pool
