// The plain way to play a sandbox tick, every dot against every circle. The tests hold the grid to
// its answers, and the benchmark to its speed.
#pragma once

#include <utility>
#include <vector>

#include "common/games/ripple/rules/swarm.hpp"

namespace orbcade::ripple {

// The hits of the tick after the swarm's.
inline std::vector<Swarm::Hit> next_hits_by_all_pairs(const Swarm& swarm, const Sandbox& sandbox) {
  struct Circle {
    Point centre;
    std::int64_t reach_squared;
    int depth;
  };
  const Tick now = swarm.tick() + 1;
  const Sizes radii = sizes(sandbox.scatter.sliders);
  std::vector<Circle> circles;
  const auto add = [&](Point centre, Tick born, int depth) {
    if (catches_at(now - born)) {
      circles.push_back({centre, reach_squared(now - born, radii), depth});
    }
  };
  for (const Click& click : sandbox.clicks) {
    add(click.centre, click.born, 0);
  }
  for (const Swarm::Hit& hit : swarm.hits()) {
    add(hit.centre, hit.born, hit.depth);
  }

  std::vector<Swarm::Hit> hits;
  const Travel travelled = travel(sandbox.scatter, now);
  for (const Swarm::Drifter& dot : swarm.drifting()) {
    const Point place = position(dot.path, travelled);
    std::pair nearest{std::numeric_limits<std::int64_t>::max(), -1};
    for (const Circle& circle : circles) {
      const std::int64_t apart = distance_squared(circle.centre, place);
      if (apart <= circle.reach_squared) {
        nearest = std::min(nearest, {apart, circle.depth});
      }
    }
    if (nearest.second >= 0) {
      hits.push_back({place, now, nearest.second + 1, dot.id});
    }
  }
  return hits;
}

}  // namespace orbcade::ripple
