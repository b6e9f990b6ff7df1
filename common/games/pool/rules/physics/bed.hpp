// The cloth, cushions and pockets of each size of table. Lengths are in metres, from a corner of
// the rectangle that the cushion noses bound.
#pragma once

#include <array>

#include "common/games/pool/rules/physics/vec.hpp"

namespace orbcade::pool {

inline constexpr double ball_radius = 0.028575;
inline constexpr double ball_diameter = 2 * ball_radius;
inline constexpr double cushion_width = 0.0508;
inline constexpr double nose_height = 0.64 * ball_diameter;
// Positions rounded to five decimals still count as touching, not overlapping.
inline constexpr double overlap_tolerance = 2e-5;

// The face of a cushion where it turns into a pocket.
struct Jaw {
  Vec2 point;   // where it meets the nose line
  Vec2 along;   // from the point into the pocket
  Vec2 facing;  // out of the cushion
  double length = 0;
};

struct Pocket {
  Vec2 mouth;  // midway between the two points
  Vec2 axis;   // into the pocket
  std::array<Jaw, 2> jaws;
  Vec2 hole;  // a ball drops when its centre is over this circle
  double hole_radius = 0;
  bool side = false;
};

inline constexpr int pocket_count = 6;
inline constexpr double corner_mouth = 0.1165;
inline constexpr double side_mouth = 0.1295;
inline constexpr double root_half = 0.70710678118654752440;
// How far along each rail a corner's points lie.
inline constexpr double corner_setback = corner_mouth * root_half;

constexpr Pocket make_pocket(Vec2 mouth, Vec2 axis, bool side) {
  // Cut angles of 104 and 142 degrees close the jaws in by 14 and 7 degrees from the axis.
  const double closing_sin = side ? 0.24192189559966773 : 0.12186934340514748;
  const double closing_cos = side ? 0.97029572627599647 : 0.99254615164132204;
  const double cut_sin = side ? closing_cos : 0.61566147532565829;
  const double shelf = side ? 0.005 : 0.034;
  const double hole_radius = side ? 0.058 : 0.062;
  Pocket pocket{mouth, axis, {}, mouth + axis * (shelf + hole_radius), hole_radius, side};
  for (int jaw = 0; jaw < 2; ++jaw) {
    const Vec2 outward = left_of(axis) * (jaw == 0 ? 1 : -1);
    pocket.jaws[jaw] = {mouth + outward * ((side ? side_mouth : corner_mouth) / 2),
                        axis * closing_cos - outward * closing_sin,
                        axis * -closing_sin - outward * closing_cos, cushion_width / cut_sin};
  }
  return pocket;
}

struct Bed {
  constexpr Bed(double long_side, double short_side) : length(long_side), width(short_side) {
    constexpr double near = corner_setback / 2;
    const double far_x = length - near;
    const double far_y = width - near;
    pockets = {make_pocket({near, near}, {-root_half, -root_half}, false),
               make_pocket({length / 2, 0}, {0, -1}, true),
               make_pocket({far_x, near}, {root_half, -root_half}, false),
               make_pocket({far_x, far_y}, {root_half, root_half}, false),
               make_pocket({length / 2, width}, {0, 1}, true),
               make_pocket({near, far_y}, {-root_half, root_half}, false)};
  }

  constexpr double head_string() const { return length / 4; }
  constexpr Vec2 head_spot() const { return {head_string(), width / 2}; }
  constexpr Vec2 foot_spot() const { return {length * 3 / 4, width / 2}; }
  constexpr Vec2 centre() const { return {length / 2, width / 2}; }

  // Whether a place is level with a cushion of the long rails (or the short), not with a mouth.
  bool beside_cushion(Vec2 place, bool long_rail) const {
    if (!long_rail) {
      return place.y >= corner_setback && place.y <= width - corner_setback;
    }
    return place.x >= corner_setback && place.x <= length - corner_setback &&
           std::fabs(place.x - length / 2) >= side_mouth / 2;
  }
  // Whether a ball can stand here on an empty table: on the cloth, or hanging in a pocket's mouth.
  bool holds(Vec2 place, double tolerance = overlap_tolerance) const;

  double length;
  double width;
  // Counterclockwise from the origin. Jaw 0 of a pocket shares a cushion with jaw 1 of the next.
  std::array<Pocket, pocket_count> pockets{};
};

inline constexpr int fewest_feet = 7;
inline constexpr int most_feet = 9;
inline constexpr std::array beds{Bed(1.981, 0.991), Bed(2.235, 1.118), Bed(2.54, 1.27)};
inline constexpr const Bed& nine_foot = beds.back();

}  // namespace orbcade::pool
