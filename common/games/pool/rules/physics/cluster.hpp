// An impact among balls so close together that several contacts act at once, as in a rack.
#pragma once

#include "common/games/pool/rules/physics/impacts.hpp"

namespace orbcade::pool {

// How near a third ball must be to take part in an impact at this closing speed: as far as a ball
// travels while the contact lasts.
double cluster_reach(double closing_speed);

struct Cluster {
  BallSet balls = 0;
  std::array<Body, ball_count> bodies;  // by number
};

// Changes the velocities and spins, and moves nothing. Returns the balls that were touched.
// For two balls alone, the result is that of collide().
BallSet collide_at_once(Cluster& cluster, double reach);

}  // namespace orbcade::pool
