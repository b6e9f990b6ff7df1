// A WPA 9-foot table and the balls at rest on it. Lengths are in metres, from a corner of the
// rectangle that the cushion noses bound.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "common/core/random.hpp"
#include "common/games/pool/rules/physics/vec.hpp"

namespace orbcade::pool {

inline constexpr double table_length = 2.54;
inline constexpr double table_width = 1.27;
inline constexpr double ball_radius = 0.028575;
inline constexpr double ball_diameter = 2 * ball_radius;
inline constexpr double cushion_width = 0.0508;
inline constexpr double head_string = table_length / 4;
inline constexpr Vec2 head_spot{head_string, table_width / 2};
inline constexpr Vec2 foot_spot{table_length * 3 / 4, table_width / 2};
// Positions rounded to five decimals still count as touching, not overlapping.
inline constexpr double overlap_tolerance = 2e-5;

inline constexpr int ball_count = 16;
inline constexpr int cue_ball = 0;
inline constexpr int eight_ball = 8;

// A bit for each ball.
using BallSet = std::uint16_t;

inline constexpr BallSet solid_balls = 0x00fe;
inline constexpr BallSet striped_balls = 0xfe00;
inline constexpr BallSet object_balls = 0xfffe;

constexpr BallSet only(int ball) {
  return static_cast<BallSet>(1U << ball);
}
constexpr bool has(BallSet balls, int ball) {
  return (balls >> ball & 1) != 0;
}
constexpr int count(BallSet balls) {
  return std::popcount(balls);
}

// `for (int ball : Each(balls))`, lowest number first.
class Each {
 public:
  constexpr explicit Each(unsigned balls) : left_(balls) {}

  constexpr Each begin() const { return *this; }
  constexpr Each end() const { return Each(0); }
  constexpr int operator*() const { return std::countr_zero(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  constexpr bool operator==(const Each&) const = default;

 private:
  unsigned left_;
};

struct Table {
  BallSet balls = 0;
  std::array<Vec2, ball_count> at{};  // the origin for a ball that is not on the table

  constexpr void put(int ball, Vec2 place) {
    balls |= only(ball);
    at[ball] = place;
  }
  constexpr void remove(int ball) {
    balls &= ~only(ball);
    at[ball] = {};
  }
  bool operator==(const Table&) const = default;
  void fields(auto& visit) const {
    visit("balls", balls);
    visit("at", at);
  }
};

// The face of a cushion where it turns into a pocket.
struct Jaw {
  Vec2 point;   // where it meets the nose line
  Vec2 along;   // from the point into the pocket
  Vec2 facing;  // out of the cushion
  double length = 0;
};

struct Pocket {
  Vec2 mouth;  // midway between the two points
  Vec2 axis;   // into the pocket
  std::array<Jaw, 2> jaws;
  Vec2 hole;  // a ball drops when its centre is over this circle
  double hole_radius = 0;
  bool side = false;
};

inline constexpr int pocket_count = 6;
inline constexpr double corner_mouth = 0.1165;
inline constexpr double side_mouth = 0.1295;
inline constexpr double root_half = 0.70710678118654752440;
// How far along each rail a corner's points lie.
inline constexpr double corner_setback = corner_mouth * root_half;

constexpr Pocket make_pocket(Vec2 mouth, Vec2 axis, bool side) {
  // Cut angles of 104 and 142 degrees close the jaws in by 14 and 7 degrees from the axis.
  const double closing_sin = side ? 0.24192189559966773 : 0.12186934340514748;
  const double closing_cos = side ? 0.97029572627599647 : 0.99254615164132204;
  const double cut_sin = side ? closing_cos : 0.61566147532565829;
  const double shelf = side ? 0.005 : 0.034;
  const double hole_radius = side ? 0.058 : 0.062;
  Pocket pocket{mouth, axis, {}, mouth + axis * (shelf + hole_radius), hole_radius, side};
  for (int jaw = 0; jaw < 2; ++jaw) {
    const Vec2 outward = left_of(axis) * (jaw == 0 ? 1 : -1);
    pocket.jaws[jaw] = {mouth + outward * ((side ? side_mouth : corner_mouth) / 2),
                        axis * closing_cos - outward * closing_sin,
                        axis * -closing_sin - outward * closing_cos, cushion_width / cut_sin};
  }
  return pocket;
}

// Counterclockwise from the origin. Jaw 0 of a pocket shares a cushion with jaw 1 of the next.
inline constexpr std::array<Pocket, pocket_count> pockets = [] {
  constexpr double near = corner_setback / 2;
  constexpr double far_x = table_length - near;
  constexpr double far_y = table_width - near;
  return std::array{make_pocket({near, near}, {-root_half, -root_half}, false),
                    make_pocket({table_length / 2, 0}, {0, -1}, true),
                    make_pocket({far_x, near}, {root_half, -root_half}, false),
                    make_pocket({far_x, far_y}, {root_half, root_half}, false),
                    make_pocket({table_length / 2, table_width}, {0, 1}, true),
                    make_pocket({near, far_y}, {-root_half, root_half}, false)};
}();

// Whether a place is level with a cushion of the long rails (or the short), not with a mouth.
inline bool beside_cushion(Vec2 place, bool long_rail) {
  if (!long_rail) {
    return place.y >= corner_setback && place.y <= table_width - corner_setback;
  }
  return place.x >= corner_setback && place.x <= table_length - corner_setback &&
         std::fabs(place.x - table_length / 2) >= side_mouth / 2;
}

// Whether a ball can stand here on an empty table: on the bed, or hanging in a pocket's mouth.
bool on_cloth(Vec2 place, double tolerance = overlap_tolerance);

// The lowest ball, other than `ball` itself, that it would overlap at `place`.
std::optional<int> ball_in_the_way(const Table& table, int ball, Vec2 place,
                                   double tolerance = overlap_tolerance);

// Every ball is on the cloth, and no two overlap.
bool is_possible(const Table& table, double tolerance = overlap_tolerance);

// Puts a ball on the long string, at the free place nearest `from` in the direction `toward_x`
// (1 or -1), or failing that in the other.
void spot(Table& table, int ball, Vec2 from, double toward_x);

// A legal rack with gaps of a few hundredths of a millimetre, and the cue ball on the head spot.
Table racked(Random& random);

}  // namespace orbcade::pool
