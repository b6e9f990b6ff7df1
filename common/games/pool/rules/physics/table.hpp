// A table, and the balls at rest on it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "common/core/random.hpp"
#include "common/games/pool/rules/physics/bed.hpp"

namespace orbcade::pool {

// Version 1 resolves every impact two balls at a time, and keeps them all on the cloth.
inline constexpr int newest_rules = 2;

inline constexpr int ball_count = 16;
inline constexpr int cue_ball = 0;
inline constexpr int eight_ball = 8;
inline constexpr int the_nine = 9;

// A bit for each ball.
using BallSet = std::uint16_t;

inline constexpr BallSet solid_balls = 0x00fe;
inline constexpr BallSet striped_balls = 0xfe00;
inline constexpr BallSet object_balls = 0xfffe;
inline constexpr BallSet nine_ball_rack = 0x03fe;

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
  std::uint8_t feet = most_feet;
  std::uint8_t version = newest_rules;

  constexpr const Bed& bed() const { return beds[feet - fewest_feet]; }
  constexpr Table emptied() const { return {.feet = feet, .version = version}; }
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
    if (version > 1) {
      visit("feet", feet);
    }
  }
};

// The lowest ball, other than `ball` itself, that it would overlap at `place`.
std::optional<int> ball_in_the_way(const Table& table, int ball, Vec2 place,
                                   double tolerance = overlap_tolerance);

// Every ball is on the cloth, and no two overlap.
bool is_possible(const Table& table, double tolerance = overlap_tolerance);

// Puts a ball on the long string, at the free place nearest `from` in the direction `toward_x`
// (1 or -1), or failing that in the other.
void spot(Table& table, int ball, Vec2 from, double toward_x);

// Legal racks on a table like this one, with gaps of a few hundredths of a millimetre, and the cue
// ball on the head spot.
Table racked(Random& random, const Table& like = {});
Table racked_for_nine(Random& random, const Table& like = {});

}  // namespace orbcade::pool
