// Awkward shots from a seed, and a check of a shot that shares no root finding with the simulator.
// The tests play a thousand of them and the benchmark a million.
#pragma once

#include <string_view>

#include "common/core/fields.hpp"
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
inline Vec2 awkward_place(Random& random, const Bed& bed, Vec2 neighbour, Vec2 line, int crowding) {
  Vec2 place{within(random, 0, bed.length), within(random, 0, bed.width)};
  if (random.below(4) < crowding) {
    const std::array ways{line, line, heading(60 * random.below(6)), heading(360 * random.unit())};
    return neighbour + ways[random.below(4)] * ball_diameter;
  }
  switch (random.below(6)) {
    case 0:
      return {random.below(2) == 0 ? ball_radius : bed.length - ball_radius, place.y};
    case 1:
      return {place.x, random.below(2) == 0 ? ball_radius : bed.width - ball_radius};
    case 2: {
      const Vec2 offset{within(random, -0.05, 0.05), within(random, -0.05, 0.05)};
      return bed.pockets[random.below(pocket_count)].mouth + offset;
    }
    default:
      return place;
  }
}

inline Table awkward_table(Random& random, Table table) {
  const int balls = random.between(1, ball_count);
  const int crowding = random.below(4);
  const Vec2 line = heading(45 * random.below(8));
  for (int ball = 0; ball < balls;) {
    const Vec2 place = awkward_place(random, table.bed(), table.at[std::max(0, ball - 1)], line,
                                     ball == 0 ? 0 : crowding);
    if (table.bed().holds(place, 1e-12) && !ball_in_the_way(table, ball, place, 1e-12)) {
      table.put(ball++, place);
    }
  }
  return table;
}

// One in eight is a break. From version 2 on, they are on every size of table.
inline Scene scene(std::uint64_t seed, int version = newest_rules) {
  Random random(scramble(seed));
  const bool breaking = seed % 8 == 0;
  const Table empty{.feet = static_cast<std::uint8_t>(most_feet - (version > 1 ? seed % 3 : 0)),
                    .version = static_cast<std::uint8_t>(version)};
  Scene made{breaking ? racked(random, empty) : awkward_table(random, empty)};
  if (breaking) {
    made.table.at[cue_ball].y = within(random, 0.05, made.table.bed().width - 0.05);
  }
  const Vec2 target =
      breaking ? empty.bed().foot_spot() : made.table.at[random.below(count(made.table.balls))];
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
              elevations[random.below(breaking && version > 1 ? 3 : choices)]};
  return made;
}

inline std::uint64_t signature(int version) {
  Hasher hasher;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Scene played = scene(seed, version);
    const Shot shot = simulate(played.table, played.cue);
    hasher.add(hash_of(shot.rest, shot.facts, shot.rolling_seconds));
  }
  return hasher.result();
}

// Averages over breaks.
struct Spread {
  double past_centre = 0;  // object balls in the half that the break came from
  double by_rack = 0;      // within 25 cm of the rack's middle
  double potting = 0;      // the share that pot an object ball

  bool is_lifelike() const {
    return past_centre >= 5.5 && by_rack <= 3 && potting >= 0.45 && potting <= 0.8;
  }
};

// Full on the apex at full power, from anywhere along the head string.
inline Spread spread_of_breaks(int breaks, int version) {
  Random random(1);
  Spread spread;
  for (int played = 0; played < breaks; ++played) {
    Table table = racked(random, {.version = static_cast<std::uint8_t>(version)});
    table.at[cue_ball].y = within(random, 0.1, nine_foot.width - 0.1);
    const Shot shot =
        simulate(table, {max_cue_speed, degrees_of(nine_foot.foot_spot() - table.at[cue_ball])});
    for (const int ball : Each(shot.rest.balls & object_balls)) {
      spread.past_centre += shot.rest.at[ball].x < nine_foot.length / 2 ? 1.0 / breaks : 0;
      spread.by_rack += length(shot.rest.at[ball] - table.at[eight_ball]) < 0.25 ? 1.0 / breaks : 0;
    }
    spread.potting += (shot.facts.potted() & object_balls) != 0 ? 1.0 / breaks : 0;
  }
  return spread;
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

inline double energy(const Body& body) {
  return kinetic_energy(body) + gravity * body.height;
}

// Every ball that has gone is in a hole, or was seen to pass over the nose of a cushion.
inline bool left_fairly(const Scene& scene, const Shot& shot, const Trace& trace) {
  bool fair = (scene.table.balls & ~shot.rest.balls) == shot.facts.gone();
  for (const Pot& pot : shot.facts.pots) {
    const Pocket& pocket = scene.table.bed().pockets[pot.pocket];
    fair &=
        length(trace.body_at(pot.ball, forever).place - pocket.hole) < pocket.hole_radius + 1e-6;
  }
  for (const int ball : Each(shot.facts.off_table)) {
    const Body body = trace.body_at(ball, forever);
    const double apex = body.height + std::max(0.0, body.climb) * body.climb / (2 * gravity);
    fair &= apex + ball_radius > nose_height;
  }
  return fair;
}

// Looks at each event, and in between whenever the fastest ball has gone 3 cm.
inline std::optional<std::string_view> fault_in(const Scene& scene, const Shot& shot,
                                                const Trace& trace) {
  constexpr double tolerance = 1e-6;
  if (shot.events >= max_shot_events) {
    return "the shot did not end by itself";
  }
  const std::vector<double> times = event_times(trace);
  double last_energy = energy(strike(scene.table.at[cue_ball], scene.cue, scene.table.version));
  std::size_t next_event = 0;
  for (double time = 0; next_event < times.size();) {
    std::array<Vec3, ball_count> centres{};
    BallSet present = 0;
    BallSet moving = 0;
    double total = 0;
    double fastest_squared = 0.04;
    for (const int ball : Each(scene.table.balls)) {
      if (time < trace.dropped[ball]) {
        const Body body = trace.body_at(ball, time);
        centres[ball] = body.centre();
        present |= only(ball);
        moving |= body.place != scene.table.at[ball] ? only(ball) : 0;
        total += energy(body);
        fastest_squared = std::max(fastest_squared, squared(body.travel()));
      }
    }
    if (!(total <= last_energy * (1 + 1e-12) + 1e-15)) {
      return "energy rose";
    }
    last_energy = total;
    for (const int ball : Each(moving)) {
      if (!scene.table.bed().holds(flat(centres[ball]), tolerance) || centres[ball].z < 0) {
        return "a ball left the table";
      }
      for (const int other : Each(present & ~only(ball))) {
        if (length(centres[other] - centres[ball]) < ball_diameter - tolerance) {
          return "two balls overlapped";
        }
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
  if (!left_fairly(scene, shot, trace)) {
    return "a ball went through a cushion";
  }
  return is_possible(shot.rest, tolerance) ? std::nullopt : std::optional("the rest is impossible");
}

}  // namespace orbcade::pool::stress
