// A ball on the cloth between impacts: it slides, then rolls, then stands, and each phase is a
// parabola (Leckie and Greenspan 2006).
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
  Vec3 spin;  // rad/s
};

// Kinetic energy per unit mass.
constexpr double energy(const Body& body) {
  return squared(body.velocity) / 2 + ball_radius * ball_radius / 5 * dot(body.spin, body.spin);
}

// How fast the bottom of the ball moves over the cloth.
constexpr Vec2 slip(const Body& body) {
  return body.velocity + left_of(flat(body.spin)) * ball_radius;
}

// The velocity with which the ball will start to roll, if nothing is in its way.
constexpr Vec2 rolling_velocity(const Body& body) {
  return body.velocity - slip(body) * (2.0 / 7);
}

enum class Gait : std::uint8_t { standing, rolling, sliding };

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
  Body at(double time) const {
    const double elapsed = time - start;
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
  const Vec2 slipping = slip(body);
  const double speed = length(slipping);
  if (speed < negligible_speed) {
    return rolling(body, time);
  }
  return {body, slipping * (-sliding_drag / speed), time, time + speed * (2 / (7 * sliding_drag)),
          Gait::sliding};
}

// The phase that follows when this one runs its course.
inline Motion next_phase(const Motion& motion) {
  const Body body = motion.at(motion.end);
  return motion.gait == Gait::sliding ? rolling(body, motion.end) : standing(body, motion.end);
}

}  // namespace orbcade::pool
