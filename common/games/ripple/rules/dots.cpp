#include "common/games/ripple/rules/dots.hpp"

#include "common/sim/setup.hpp"

namespace orbcade::ripple {

bool plausible(Tick tick) {
  return number(tick) >= 0 && number(tick) <= 2 * max_match_ticks;
}

Path random_path(Random& random) {
  Path path;
  path.origin.x = random.below(field_width);
  path.origin.y = random.below(field_height);
  // Drawing until the velocity lies in a ring gives every heading the same chance.
  std::int64_t speed_squared = 0;
  do {
    path.velocity.x = random.between(-fastest_drift, fastest_drift);
    path.velocity.y = random.between(-fastest_drift, fastest_drift);
    speed_squared = distance_squared({}, path.velocity);
  } while (speed_squared < slowest_drift * slowest_drift ||
           speed_squared > fastest_drift * fastest_drift);
  return path;
}

}  // namespace orbcade::ripple
