#include "common/games/pool/rules/physics/impacts.hpp"

namespace orbcade::pool {
namespace {

constexpr double ball_to_cue_mass = 0.170097 / 0.567;
constexpr double ball_to_shaft_end_mass = 30;
constexpr double ball_restitution = 0.95;
constexpr double cushion_restitution = 0.85;
constexpr double cushion_friction = 0.2;
// The nose meets a ball at 64% of its height.
constexpr double nose_sin = 0.28;
constexpr double nose_cos = 0.96;
// Under the cloth's full grip this lifts a ball 6 micrometres clear, for 5 ms.
constexpr double parting_speed = 0.005;

double ball_friction(double slip_speed) {
  return 0.009951 + 0.108 * maths::exp(-1.088 * slip_speed);
}

void damp(Body& body, double factor) {
  body.velocity = body.velocity * factor;
  body.spin = body.spin * factor;
}

// The factor on all velocities that brings an energy back within what there was.
double affordable(double before, double after) {
  return after > before ? std::sqrt(before / after) : 1;
}

}  // namespace

Body strike(Vec2 place, const Cue& cue) {
  const Vec2 forward = heading(cue.aim);
  const Vec2 left = left_of(forward);
  const maths::SinCos tilt = maths::sin_cos_degrees(cue.elevation);
  const Vec3 up = lifted(forward * tilt.sin, tilt.cos);
  const double offset_squared = cue.side * cue.side + cue.height * cue.height;
  const double speed = 2 * cue.speed / (1 + ball_to_cue_mass + 2.5 * offset_squared);
  const double centred = 1 - cue.side * cue.side;
  const double squirt_tangent =
      2.5 * cue.side * std::sqrt(centred) / (1 + ball_to_shaft_end_mass + 2.5 * centred);
  return {place, unit(forward + left * squirt_tangent) * (speed * tilt.cos),
          (up * cue.side + lifted(left) * cue.height) * (spin_per_impulse * speed)};
}

double collide(Body& first, Body& second, bool lasting) {
  const double energy_before = energy(first) + energy(second);
  const Vec2 normal = unit(second.place - first.place);
  const Vec2 relative = first.velocity - second.velocity;
  const double closing = std::max(0.0, dot(relative, normal));
  const Vec3 slipping = lifted(relative - normal * closing) +
                        cross(first.spin + second.spin, lifted(normal)) * ball_radius;
  const double slip_speed = length(slipping);
  const double limit = ball_friction(slip_speed) * ball_restitution * closing;
  const Vec3 grip = slipping * (7 * limit < slip_speed ? -limit / slip_speed : -1.0 / 7);

  const bool pressed = lasting && ball_restitution * closing < parting_speed;
  const double parting = pressed ? parting_speed : ball_restitution * closing;
  const Vec2 impulse = flat(grip) - normal * ((closing + parting) / 2);
  const Vec3 twist = cross(lifted(normal), grip) * spin_per_impulse;
  first.velocity = first.velocity + impulse;
  second.velocity = second.velocity - impulse;
  first.spin = first.spin + twist;
  second.spin = second.spin + twist;
  if (pressed) {
    const double factor = affordable(energy_before, energy(first) + energy(second));
    damp(first, factor);
    damp(second, factor);
  }
  return closing;
}

double rebound(Body& body, Vec2 inward, bool lasting) {
  const double energy_before = energy(body);
  const Vec3 contact = lifted(inward * nose_cos, nose_sin);
  const Vec3 velocity = lifted(body.velocity);
  const double closing = std::max(0.0, dot(velocity, contact));
  const Vec3 slipping = velocity - contact * closing + cross(body.spin, contact) * ball_radius;
  const double slip_speed = length(slipping);
  const double push = (1 + cushion_restitution) * closing;
  const double limit = cushion_friction * push;
  const Vec3 grip = slipping * (3.5 * limit < slip_speed ? -limit / slip_speed : -2.0 / 7);

  body.velocity = flat(velocity - contact * push + grip);
  body.spin = body.spin + cross(contact, grip) * spin_per_impulse;
  const double shortfall = parting_speed + dot(body.velocity, inward);
  if (lasting && shortfall > 0) {
    body.velocity = body.velocity - inward * shortfall;
    damp(body, affordable(energy_before, energy(body)));
  }
  return closing;
}

}  // namespace orbcade::pool
