#include "common/games/pool/rules/physics/impacts.hpp"

namespace orbcade::pool {
namespace {

constexpr double ball_to_cue_mass = 0.170097 / 0.567;
constexpr double ball_to_shaft_end_mass = 30;
constexpr double cushion_restitution = 0.85;
constexpr double cushion_friction = 0.2;
// The nose meets a ball at 64% of its height.
constexpr double nose_sin = 0.28;
constexpr double nose_cos = 0.96;
// Under the cloth's full grip this lifts a ball 6 micrometres clear, for 5 ms.
constexpr double parting_speed = 0.005;

// Under this a ball does not rise half a millimetre, and the cloth's nap absorbs it.
constexpr double least_climb = 0.1;
constexpr double slate_restitution = 0.5;
// Between these elevations the stick comes to stand in the way of the rebound, as in a massé.
constexpr double steepest_free_jump = 60;
constexpr double steepest_jump = 75;
// Slower than this, a ball that is above the nose falls back from it.
constexpr double least_speed_over_rail = 0.3;

void hit_slate(Body& body, double restitution) {
  const double push = -(1 + restitution) * body.climb;
  const Vec2 slipping = slip(body);
  const double slip_speed = length(slipping);
  const double limit = sliding_drag / gravity * push;
  const Vec2 grip = slipping * (3.5 * limit < slip_speed ? -limit / slip_speed : -2.0 / 7);
  body.velocity = body.velocity + grip;
  body.spin = body.spin - lifted(left_of(grip)) * spin_per_impulse;
  const double climb = -restitution * body.climb;
  body.height = 0;
  body.climb = climb < least_climb ? 0 : climb;
}

// `contact` is the unit vector from the ball's centre to the nose. Returns the closing speed.
double hit_nose(Body& body, Vec3 contact) {
  const Vec3 velocity = body.travel();
  const double closing = std::max(0.0, dot(velocity, contact));
  const Vec3 slipping = velocity - contact * closing + cross(body.spin, contact) * ball_radius;
  const double slip_speed = length(slipping);
  const double push = (1 + cushion_restitution) * closing;
  const double limit = cushion_friction * push;
  const Vec3 grip = slipping * (3.5 * limit < slip_speed ? -limit / slip_speed : -2.0 / 7);

  const Vec3 after = velocity - contact * push + grip;
  body.velocity = flat(after);
  body.climb = body.airborne() ? after.z : 0;
  body.spin = body.spin + cross(contact, grip) * spin_per_impulse;
  return closing;
}

void part_from_cushion(Body& body, Vec2 inward, double energy_before) {
  const double shortfall = parting_speed + dot(body.velocity, inward);
  if (shortfall > 0) {
    body.velocity = body.velocity - inward * shortfall;
    limit_energy({&body, 1}, energy_before);
  }
}

}  // namespace

double ball_friction(double slip_speed) {
  return 0.009951 + 0.108 * maths::exp(-1.088 * slip_speed);
}

void limit_energy(std::span<Body> bodies, double most) {
  double energy = 0;
  for (const Body& body : bodies) {
    energy += kinetic_energy(body);
  }
  if (energy <= most) {
    return;
  }
  const double factor = std::sqrt(most / energy);
  for (Body& body : bodies) {
    body.velocity = body.velocity * factor;
    body.climb *= factor;
    body.spin = body.spin * factor;
  }
}

Body strike(Vec2 place, const Cue& cue, int version) {
  const Vec2 forward = heading(cue.aim);
  const Vec2 left = left_of(forward);
  const maths::SinCos tilt = maths::sin_cos_degrees(cue.elevation);
  const Vec3 up = lifted(forward * tilt.sin, tilt.cos);
  const double offset_squared = cue.side * cue.side + cue.height * cue.height;
  const double speed = 2 * cue.speed / (1 + ball_to_cue_mass + 2.5 * offset_squared);
  const double centred = 1 - cue.side * cue.side;
  const double squirt_tangent =
      2.5 * cue.side * std::sqrt(centred) / (1 + ball_to_shaft_end_mass + 2.5 * centred);
  Body body{place, unit(forward + left * squirt_tangent) * (speed * tilt.cos),
            (up * cue.side + lifted(left) * cue.height) * (spin_per_impulse * speed)};
  if (version > 1 && tilt.sin > 0) {
    const double freedom = (steepest_jump - cue.elevation) / (steepest_jump - steepest_free_jump);
    body.climb = -speed * tilt.sin;
    hit_slate(body, slate_restitution * std::clamp(freedom, 0.0, 1.0));
  }
  return body;
}

double land(Body& body) {
  const double speed = -body.climb;
  hit_slate(body, slate_restitution);
  return speed;
}

double collide(Body& first, Body& second, bool lasting) {
  const double energy_before = kinetic_energy(first) + kinetic_energy(second);
  const Vec3 between = second.centre() - first.centre();
  const Vec3 normal = between * (1 / length(between));
  const Vec3 relative = first.travel() - second.travel();
  const double closing = std::max(0.0, dot(relative, normal));
  const Vec3 slipping =
      relative - normal * closing + cross(first.spin + second.spin, normal) * ball_radius;
  const double slip_speed = length(slipping);
  const double limit = ball_friction(slip_speed) * ball_restitution * closing;
  const Vec3 grip = slipping * (7 * limit < slip_speed ? -limit / slip_speed : -1.0 / 7);

  const bool pressed = lasting && ball_restitution * closing < parting_speed;
  const double parting = pressed ? parting_speed : ball_restitution * closing;
  const Vec3 impulse = grip - normal * ((closing + parting) / 2);
  const Vec3 twist = cross(normal, grip) * spin_per_impulse;
  const double lift = first.airborne() || second.airborne() ? impulse.z : 0;
  std::array after{Body{first.place, first.velocity + flat(impulse), first.spin + twist,
                        first.height, first.climb + lift},
                   Body{second.place, second.velocity - flat(impulse), second.spin + twist,
                        second.height, second.climb - lift}};
  if (pressed) {
    limit_energy(after, energy_before);
  }
  first = after[0];
  second = after[1];
  return closing;
}

double rebound(Body& body, Vec2 inward, bool lasting) {
  const double energy_before = kinetic_energy(body);
  const double closing = hit_nose(body, lifted(inward * nose_cos, nose_sin));
  if (lasting) {
    part_from_cushion(body, inward, energy_before);
  }
  return closing;
}

bool rebound_in_flight(Body& body, Vec2 inward, bool lasting) {
  const double energy_before = kinetic_energy(body);
  const double rise = nose_sin - body.height / ball_radius;
  if (rise > -1) {
    hit_nose(body, lifted(inward * std::sqrt(1 - rise * rise), rise));
  }
  const double onward = dot(body.velocity, inward);
  if (rise < 0 && onward > least_speed_over_rail) {
    return false;
  }
  body.velocity = body.velocity - inward * ((1 + slate_restitution) * std::max(0.0, onward));
  if (lasting) {
    part_from_cushion(body, inward, energy_before);
  }
  return true;
}

}  // namespace orbcade::pool
