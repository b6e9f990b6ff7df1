// A ball between impacts: it flies, slides, rolls and stands, and each phase is a parabola (Leckie
// and Greenspan 2006).
#pragma once

#include <algorithm>
#include <limits>

#include "common/games/pool/rules/physics/table.hpp"

namespace orbcade::pool {

inline constexpr double forever = std::numeric_limits<double>::infinity();
inline constexpr double gravity = 9.81;
inline constexpr double sliding_drag = 0.2 * gravity;   // m/s^2
inline constexpr double rolling_drag = 0.01 * gravity;  // m/s^2
inline constexpr double spin_decay = 10 * gravity / 9;  // rad/s^2, about the vertical
// Spin gained for each unit of impulse at the surface, per unit mass: R m / I.
inline constexpr double spin_per_impulse = 2.5 / ball_radius;

// A ball at one instant.
struct Body {
  Vec2 place;
  Vec2 velocity;
  Vec3 spin;          // rad/s
  double height = 0;  // of its underside, above the cloth
  double climb = 0;   // m/s

  constexpr bool airborne() const { return height > 0 || climb > 0; }
  constexpr Vec3 centre() const { return lifted(place, height); }
  constexpr Vec3 travel() const { return lifted(velocity, climb); }
};

// Per unit mass.
constexpr double kinetic_energy(const Body& body) {
  return squared(body.travel()) / 2 + ball_radius * ball_radius / 5 * dot(body.spin, body.spin);
}

// How fast the bottom of the ball moves over the cloth.
constexpr Vec2 slip(const Body& body) {
  return body.velocity + left_of(flat(body.spin)) * ball_radius;
}

// The velocity with which the ball will start to roll, if nothing is in its way.
constexpr Vec2 rolling_velocity(const Body& body) {
  return body.velocity - slip(body) * (2.0 / 7);
}

enum class Gait : std::uint8_t { standing, rolling, sliding, flying };

struct Motion {
  Body from;
  Vec2 acceleration;
  double start = 0;  // seconds from the strike
  double end = forever;
  Gait gait = Gait::standing;

  constexpr Vec2 place_at(double time) const {
    const double elapsed = time - start;
    return from.place + (from.velocity + acceleration * (elapsed / 2)) * elapsed;
  }
  constexpr Vec2 velocity_at(double time) const {
    return from.velocity + acceleration * (time - start);
  }
  constexpr Vec3 fall() const { return lifted(acceleration, gait == Gait::flying ? -gravity : 0); }
  Body at(double time) const {
    const double elapsed = time - start;
    if (gait == Gait::flying) {
      return {place_at(time), from.velocity, from.spin,
              std::max(0.0, from.height + (from.climb - gravity / 2 * elapsed) * elapsed),
              from.climb - gravity * elapsed};
    }
    const double turn = gait == Gait::sliding ? -spin_per_impulse : 1 / ball_radius;
    const double upright = std::max(0.0, std::fabs(from.spin.z) - spin_decay * elapsed);
    return {place_at(time), velocity_at(time),
            lifted(flat(from.spin) + left_of(acceleration) * (turn * elapsed),
                   std::copysign(upright, from.spin.z))};
  }
};

inline constexpr double negligible_speed = 1e-9;

inline Motion standing(const Body& body, double time) {
  return {{body.place, {}, {0, 0, body.spin.z}}, {}, time};
}

inline Motion rolling(Body body, double time) {
  const double speed = length(body.velocity);
  if (speed < negligible_speed) {
    return standing(body, time);
  }
  body.spin = lifted(left_of(body.velocity) * (1 / ball_radius), body.spin.z);
  return {body, body.velocity * (-rolling_drag / speed), time, time + speed * (1 / rolling_drag),
          Gait::rolling};
}

// The phase that a ball is in just after an impact.
inline Motion set_off(const Body& body, double time) {
  if (body.airborne()) {
    const double landing_speed = std::sqrt(body.climb * body.climb + 2 * gravity * body.height);
    return {body, {}, time, time + (body.climb + landing_speed) * (1 / gravity), Gait::flying};
  }
  const Vec2 slipping = slip(body);
  const double speed = length(slipping);
  if (speed < negligible_speed) {
    return rolling(body, time);
  }
  return {body, slipping * (-sliding_drag / speed), time, time + speed * (2 / (7 * sliding_drag)),
          Gait::sliding};
}

// The phase that follows when one on the cloth runs its course.
inline Motion next_phase(const Motion& motion) {
  const Body body = motion.at(motion.end);
  return motion.gait == Gait::sliding ? rolling(body, motion.end) : standing(body, motion.end);
}

}  // namespace orbcade::pool
