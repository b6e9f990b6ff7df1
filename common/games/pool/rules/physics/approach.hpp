// When a point on a parabola first reaches a line, a circle or a sphere.
#pragma once

#include "common/games/pool/rules/physics/motion.hpp"

namespace orbcade::pool {

// Bodies this close are touching.
inline constexpr double touching_gap = 1e-9;

// When gap + rate t + bend t^2 / 2 next falls through zero.
inline double time_to_close(double gap, double rate, double bend) {
  const double discriminant = rate * rate - 2 * bend * gap;
  if (discriminant < 0) {
    return forever;
  }
  // Each form is free of cancellation for its sign of the rate.
  if (rate < 0) {
    return gap < 0 ? forever : 2 * gap / (std::sqrt(discriminant) - rate);
  }
  return bend < 0 ? (rate + std::sqrt(discriminant)) / -bend : forever;
}

// The same for a solid face. A ball that rounding has left a hair inside is taken to be touching.
inline double time_to_face(double gap, double rate, double bend) {
  constexpr double hair = 1e-12;
  const bool touching = gap < hair && gap > -2 * overlap_tolerance;
  // One that gets clear by itself keeps its true path: it may be rounding the face's end.
  const bool gets_clear = rate > 0 && rate * rate > 2 * bend * (gap - hair);
  return time_to_close(touching && !gets_clear ? hair : gap, rate, bend);
}

// A point's path, from the centre of a circle or, with a Vec3, of a sphere.
template <class Vec>
struct Approach {
  Vec offset;
  Vec velocity;
  Vec acceleration;
};

// A test with no root and no division: true only if the point stays outside for all of `window`.
// Half the squared distance is at least its expansion without the term in the displacement squared.
template <class Vec>
bool stays_clear(const Approach<Vec>& path, double radius, double window) {
  const double room = (squared(path.offset) - radius * radius) / 2;
  const double rate = std::min(0.0, dot(path.offset, path.velocity));
  const double bend = std::min(0.0, dot(path.offset, path.acceleration));
  return room + (rate + bend * (window / 2)) * window > 0;
}

// When the point, moving inward, reaches the circle; `forever` if not within `window`.
//
// It cannot reach the circle before it reaches the nearest tangent, which is a quadratic. Stepping
// from tangent to tangent never overshoots and converges like Newton's method, and unlike a formula
// for the quartic it has no special case where the leading terms vanish.
template <class Vec>
double time_to_circle(const Approach<Vec>& path, double radius, double window) {
  // Slower than this, touching bodies are passing each other, not colliding.
  constexpr double least_closing_speed = 1e-8;
  double time = 0;
  while (time < window) {
    const Vec offset = path.offset + (path.velocity + path.acceleration * (time / 2)) * time;
    const double distance = length(offset);
    const double gap = distance - radius;
    // The three terms are all scaled by the distance, which saves normalising the offset.
    const double rate = dot(offset, path.velocity + path.acceleration * time);
    if (gap < touching_gap && rate < -least_closing_speed * distance) {
      return time;
    }
    time += time_to_close(std::max(gap, touching_gap / 2) * distance, rate,
                          dot(offset, path.acceleration));
  }
  return forever;
}

}  // namespace orbcade::pool
