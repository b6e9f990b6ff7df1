// Awkward shots from a seed, and a check of a shot that shares no root finding with the simulator.
// The tests play a thousand of them and the benchmark a million.
#pragma once

#include <string_view>

#include "common/games/pool/rules/physics/simulation.hpp"

namespace orbcade::pool::stress {

struct Scene {
  Table table;
  Cue cue;
};

inline double within(Random& random, double low, double high) {
  return low + (high - low) * random.unit();
}

// Anywhere, frozen to a cushion, in a pocket's mouth, or frozen to `neighbour`.
inline Vec2 awkward_place(Random& random, Vec2 neighbour, Vec2 line, int crowding) {
  Vec2 place{within(random, 0, table_length), within(random, 0, table_width)};
  if (random.below(4) < crowding) {
    const std::array ways{line, line, heading(60 * random.below(6)), heading(360 * random.unit())};
    return neighbour + ways[random.below(4)] * ball_diameter;
  }
  switch (random.below(6)) {
    case 0:
      return {random.below(2) == 0 ? ball_radius : table_length - ball_radius, place.y};
    case 1:
      return {place.x, random.below(2) == 0 ? ball_radius : table_width - ball_radius};
    case 2: {
      const Vec2 offset{within(random, -0.05, 0.05), within(random, -0.05, 0.05)};
      return pockets[random.below(pocket_count)].mouth + offset;
    }
    default:
      return place;
  }
}

inline Table awkward_table(Random& random) {
  const int balls = random.between(1, ball_count);
  const int crowding = random.below(4);
  const Vec2 line = heading(45 * random.below(8));
  Table table;
  for (int ball = 0; ball < balls;) {
    const Vec2 place =
        awkward_place(random, table.at[std::max(0, ball - 1)], line, ball == 0 ? 0 : crowding);
    if (on_cloth(place, 1e-12) && !ball_in_the_way(table, ball, place, 1e-12)) {
      table.put(ball++, place);
    }
  }
  return table;
}

// One in eight is a break.
inline Scene scene(std::uint64_t seed) {
  Random random(scramble(seed));
  const bool breaking = seed % 8 == 0;
  Scene made{breaking ? racked(random) : awkward_table(random)};
  if (breaking) {
    made.table.at[cue_ball].y = within(random, 0.05, table_width - 0.05);
  }
  const Vec2 target = breaking ? foot_spot : made.table.at[random.below(count(made.table.balls))];
  const double dead_on = degrees_of(target - made.table.at[cue_ball]);
  const std::array aims{dead_on, dead_on + within(random, -2, 2), 45.0 * random.below(8),
                        within(random, 0, 360)};
  const std::array speeds{max_cue_speed, within(random, 0.1, 8), within(random, 0.1, 3),
                          within(random, 0.001, 0.1)};
  const std::array offsets{0.0, max_tip_offset, within(random, 0, max_tip_offset)};
  const std::array elevations{0.0, 0.0, within(random, 0, max_elevation), max_elevation};
  const double tip_angle = random.below(2) == 0 ? 90 * random.below(4) : 360 * random.unit();
  const Vec2 tip = heading(tip_angle) * offsets[random.below(3)];
  const int choices = breaking ? 2 : 4;
  made.cue = {speeds[random.below(choices)], aims[random.below(choices)], tip.x, tip.y,
              elevations[random.below(choices)]};
  return made;
}

inline std::vector<double> event_times(const Trace& trace) {
  std::vector<double> times;
  for (const std::vector<Motion>& path : trace.motions) {
    for (const Motion& motion : path) {
      times.push_back(motion.start);
    }
  }
  for (const Impact& impact : trace.impacts) {
    times.push_back(impact.time);
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

// Looks at each event, and in between whenever the fastest ball has gone 3 cm.
inline std::optional<std::string_view> fault_in(const Scene& scene, const Shot& shot,
                                                const Trace& trace) {
  constexpr double tolerance = 1e-6;
  if (shot.events >= max_shot_events) {
    return "the shot did not end by itself";
  }
  const std::vector<double> times = event_times(trace);
  double last_energy = energy(strike(scene.table.at[cue_ball], scene.cue));
  std::size_t next_event = 0;
  for (double time = 0; next_event < times.size();) {
    Table table;
    BallSet moving = 0;
    double total = 0;
    double fastest_squared = 0.04;
    for (const int ball : Each(scene.table.balls)) {
      if (time < trace.dropped[ball]) {
        const Body body = trace.body_at(ball, time);
        table.put(ball, body.place);
        moving |= body.place != scene.table.at[ball] ? only(ball) : 0;
        total += energy(body);
        fastest_squared = std::max(fastest_squared, squared(body.velocity));
      }
    }
    if (!(total <= last_energy * (1 + 1e-12) + 1e-15)) {
      return "energy rose";
    }
    last_energy = total;
    for (const int ball : Each(moving)) {
      if (!on_cloth(table.at[ball], tolerance)) {
        return "a ball left the table";
      }
      if (ball_in_the_way(table, ball, table.at[ball], tolerance)) {
        return "two balls overlapped";
      }
    }
    next_event += time == times[next_event] ? 1 : 0;
    if (next_event < times.size()) {
      time = std::min(times[next_event], time + 0.03 / std::sqrt(fastest_squared));
    }
  }
  for (const int ball : Each(shot.rest.balls)) {
    if (trace.motions[ball].back().gait != Gait::standing) {
      return "a ball never stopped";
    }
  }
  return is_possible(shot.rest, tolerance) ? std::nullopt : std::optional("the rest is impossible");
}

}  // namespace orbcade::pool::stress
