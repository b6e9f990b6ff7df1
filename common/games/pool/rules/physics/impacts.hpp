// What happens in an instant: cue on ball, ball on ball, on cushion and on the slate.
#pragma once

#include <span>

#include "common/games/pool/rules/physics/motion.hpp"

namespace orbcade::pool {

inline constexpr double max_cue_speed = 8;
inline constexpr double max_tip_offset = 0.5;
inline constexpr double max_elevation = 85;

struct Cue {
  double speed = 0;      // of the stick, m/s
  double aim = 0;        // degrees counterclockwise from +x
  double side = 0;       // of the tip, in ball radii; right is positive
  double height = 0;     // likewise; up is positive
  double elevation = 0;  // degrees that the butt is raised
};

// The cue ball as it leaves the tip, squirt included (Alciatore TP A.30 and A.31).
// A raised cue drives it into the slate, from which it jumps, unless the rules are of version 1.
Body strike(Vec2 place, const Cue& cue, int version = newest_rules);

// A ball that has come down on the cloth. Returns how fast it fell.
double land(Body& body);

inline constexpr double ball_restitution = 0.95;
// Between two balls whose surfaces slip past each other at this speed.
double ball_friction(double slip_speed);

// The next two return the closing speed. Bodies that are pressed together would bounce ever
// faster, without end; in `lasting` contact they part at a few millimetres a second instead, paid
// for out of their own energy, so the pressure acts through a bounded number of small impacts.

// Two touching balls, with throw (Alciatore TP A.5, A.6 and A.14).
double collide(Body& first, Body& second, bool lasting);

// A ball on a cushion's nose (Han 2005). `inward` is the unit vector from ball to cushion.
double rebound(Body& body, Vec2 inward, bool lasting);

// The same for a ball in the air, which the nose may throw upward. False if it goes on over the
// rail.
bool rebound_in_flight(Body& body, Vec2 inward, bool lasting);

// Slows bodies alike, if they have more kinetic energy than `most`.
void limit_energy(std::span<Body> bodies, double most);

}  // namespace orbcade::pool
