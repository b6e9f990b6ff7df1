// Each contact is a Hertzian spring, integrated over the half millisecond that the impact takes.
// The balls move about a millimetre meanwhile, which closes gaps; a contact keeps the direction
// in which it first touched.
#include "common/games/pool/rules/physics/cluster.hpp"

#include <utility>

#include "common/core/fixed_list.hpp"

namespace orbcade::pool {
namespace {

// Per unit mass, for an overlap to the power of 1.5. It makes a contact at 12 m/s last 0.2 ms.
constexpr double stiffness = 8e8 / 0.170097;
// The spring gives back this share of its force, which is the share of the energy.
constexpr double recovery = ball_restitution * ball_restitution;
// The step at 1 m/s. A contact lasts about 14 of them at any speed.
constexpr double step_seconds = 24e-6;
// Far above what a row of sixteen needs. The contacts that are left become impacts of their own.
constexpr int most_steps = 1000;
// Of the push, as collide() has it.
constexpr double gripping_share = 2 * ball_restitution / (1 + ball_restitution);
// A ball's contacts all grip in the same step, so each takes only a part of what would end its
// slip.
constexpr double most_grip = 1.0 / 7 / 2;
constexpr double slip_resolution = 0.05;
// Sixteen balls on the cloth touch in at most 34 pairs, and one from above touches three more.
constexpr std::size_t most_contacts = 48;

struct Touch {
  int first = 0;
  int second = 0;
  Vec3 normal;
  double overlap = 0;
  bool touched = false;
  // Friction goes by the fastest slip so far, which for two balls alone is the first.
  double fastest_slip = -1;
  double friction = 0;
};

using Touches = FixedList<Touch, most_contacts>;

struct Kick {
  Vec3 velocity;
  Vec3 rim_speed;  // the spin times the radius
};

using Kicks = std::array<Kick, ball_count>;

Touches touches_in(const Cluster& cluster, double reach) {
  Touches touches;
  for (const int first : Each(cluster.balls)) {
    for (const int second : Each(cluster.balls & (~1U << first))) {
      const Vec3 between = cluster.bodies[second].centre() - cluster.bodies[first].centre();
      if (squared(between) < (ball_diameter + reach) * (ball_diameter + reach) && !touches.full()) {
        const double distance = length(between);
        touches.push_back(
            {first, second, between * (1 / distance), std::min(0.0, ball_diameter - distance)});
      }
    }
  }
  return touches;
}

// Adds one step of a contact's forces to `next`.
void press(Touch& touch, const Kicks& now, double closing, double step, Kicks& next) {
  const Kick& first = now[touch.first];
  const Kick& second = now[touch.second];
  const double push = stiffness * step * touch.overlap * std::sqrt(touch.overlap);
  // The share of this step in which the balls still close, so that the turn falls within it.
  const double closing_share = std::clamp(closing / (2 * push), 0.0, 1.0);
  const double impulse = push * (recovery + (1 - recovery) * closing_share);

  const Vec3 slipping = first.velocity - second.velocity - touch.normal * closing +
                        cross(first.rim_speed + second.rim_speed, touch.normal);
  const double slip_speed = length(slipping);
  if (slip_speed > touch.fastest_slip + slip_resolution) {
    touch.fastest_slip = slip_speed;
    touch.friction = gripping_share * ball_friction(slip_speed);
  }
  const double limit = touch.friction * impulse;
  const Vec3 grip = slipping * (limit < most_grip * slip_speed ? -limit / slip_speed : -most_grip);
  const Vec3 shove = grip - touch.normal * impulse;
  const Vec3 twist = cross(touch.normal, grip) * 2.5;
  next[touch.first] = {next[touch.first].velocity + shove, next[touch.first].rim_speed + twist};
  next[touch.second] = {next[touch.second].velocity - shove, next[touch.second].rim_speed + twist};
}

inline double closing_speed(const Touch& touch, const Kicks& kicks) {
  return dot(kicks[touch.first].velocity - kicks[touch.second].velocity, touch.normal);
}

void integrate(const Cluster& cluster, Touches& touches, Kicks& kicks) {
  double fastest = negligible_speed;
  for (const Touch& touch : touches) {
    fastest = std::max(fastest, closing_speed(touch, kicks));
  }
  const double step = step_seconds / std::sqrt(std::sqrt(fastest));
  std::array<Vec3, ball_count> centres;
  for (const int ball : Each(cluster.balls)) {
    centres[ball] = cluster.bodies[ball].centre();
  }
  bool pressing = true;
  for (int steps = 0; pressing && steps < most_steps; ++steps) {
    pressing = false;
    // Every contact sees the same velocities, so their order favours none.
    const Kicks now = kicks;
    for (Touch& touch : touches) {
      const double closing = closing_speed(touch, now);
      touch.overlap += closing * step;
      if (touch.overlap <= 0) {
        continue;
      }
      if (!std::exchange(touch.touched, true)) {
        const Vec3 relative = now[touch.second].velocity - now[touch.first].velocity;
        const Vec3 between = centres[touch.second] - centres[touch.first] +
                             relative * (step - touch.overlap / closing);
        touch.normal = between * (1 / length(between));
      }
      press(touch, now, closing_speed(touch, now), step, kicks);
      pressing = true;
    }
    for (const int ball : Each(cluster.balls)) {
      centres[ball] = centres[ball] + now[ball].velocity * step;
    }
  }
}

}  // namespace

double cluster_reach(double closing_speed) {
  const double root = std::sqrt(closing_speed);
  return 2e-4 * root * std::sqrt(root);
}

BallSet collide_at_once(Cluster& cluster, double reach) {
  Touches touches = touches_in(cluster, reach);
  Kicks kicks;
  for (const int ball : Each(cluster.balls)) {
    kicks[ball] = {cluster.bodies[ball].travel(), cluster.bodies[ball].spin * ball_radius};
  }
  integrate(cluster, touches, kicks);

  BallSet touched = 0;
  BallSet may_rise = 0;  // the cloth takes what grip alone would lift or press down
  for (const Touch& touch : touches) {
    const BallSet pair = touch.touched ? only(touch.first) | only(touch.second) : 0;
    touched |= pair;
    if (cluster.bodies[touch.first].airborne() || cluster.bodies[touch.second].airborne()) {
      may_rise |= pair;
    }
  }
  double energy_before = 0;
  FixedList<Body, ball_count> after;
  for (const int ball : Each(touched)) {
    const Body& body = cluster.bodies[ball];
    const Kick& kick = kicks[ball];
    energy_before += kinetic_energy(body);
    after.push_back({body.place, flat(kick.velocity), kick.rim_speed * (1 / ball_radius),
                     body.height, has(may_rise, ball) ? kick.velocity.z : 0});
  }
  limit_energy({after.begin(), after.size()}, energy_before);
  for (std::size_t next = 0; const int ball : Each(touched)) {
    cluster.bodies[ball] = after[next++];
  }
  return touched;
}

}  // namespace orbcade::pool
