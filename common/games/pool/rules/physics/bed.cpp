#include "common/games/pool/rules/physics/bed.hpp"

#include <algorithm>

namespace orbcade::pool {
namespace {

bool hangs_in(const Pocket& pocket, Vec2 place, double tolerance) {
  const Vec2 from_mouth = place - pocket.mouth;
  const double depth = dot(from_mouth, pocket.axis);
  const double half_mouth = (pocket.side ? side_mouth : corner_mouth) / 2;
  if (depth < -ball_diameter || depth > dot(pocket.hole - pocket.mouth, pocket.axis) ||
      std::fabs(cross(from_mouth, pocket.axis)) > half_mouth ||
      length(place - pocket.hole) < pocket.hole_radius - tolerance) {
    return false;
  }
  return std::all_of(pocket.jaws.begin(), pocket.jaws.end(), [&](const Jaw& jaw) {
    const Vec2 offset = place - jaw.point;
    const double clearance = dot(offset, jaw.along) > 0 ? dot(offset, jaw.facing) : length(offset);
    return clearance >= ball_radius - tolerance;
  });
}

}  // namespace

bool Bed::holds(Vec2 place, double tolerance) const {
  const double margin = ball_radius - tolerance;
  const bool past_short_rail = place.x < margin || place.x > length - margin;
  const bool past_long_rail = place.y < margin || place.y > width - margin;
  if (!std::isfinite(place.x + place.y) || (past_short_rail && beside_cushion(place, false)) ||
      (past_long_rail && beside_cushion(place, true))) {
    return false;
  }
  if (!past_short_rail && !past_long_rail) {
    return true;
  }
  return std::any_of(pockets.begin(), pockets.end(),
                     [&](const Pocket& pocket) { return hangs_in(pocket, place, tolerance); });
}

}  // namespace orbcade::pool
