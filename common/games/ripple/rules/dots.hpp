// How a dot drifts and how a circle lives, in integers. Every mode is built from these.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/core/random.hpp"
#include "common/core/tick.hpp"
#include "common/sim/input.hpp"

namespace orbcade::ripple {

// Powers of two, so that a bounce is a mask and unsigned overflow does no harm.
inline constexpr int field_width = 1 << 20;
inline constexpr int field_height = 1 << 19;

inline constexpr int slowest_drift = 800;  // units a tick
inline constexpr int fastest_drift = 1400;

inline constexpr int hit_ticks = 3;
inline constexpr int growing_ticks = 36;
inline constexpr int full_ticks = 84;
inline constexpr int shrinking_ticks = 27;
inline constexpr int circle_ticks = hit_ticks + growing_ticks + full_ticks + shrinking_ticks;

inline constexpr std::uint8_t click_input = input_kind::first_of_game;

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  void fields(auto& visit) const {
    visit("x", x);
    visit("y", y);
  }
  bool operator==(const Point&) const = default;
};

constexpr bool on_field(Point point) {
  return point.x >= 0 && point.x < field_width && point.y >= 0 && point.y < field_height;
}

constexpr std::int64_t distance_squared(Point from, Point to) {
  const std::int64_t across = to.x - from.x;
  const std::int64_t down = to.y - from.y;
  return across * across + down * down;
}

// Whether a tick from outside is small enough to do arithmetic with.
bool plausible(Tick tick);

// How long dots have drifted, in 256ths of a tick at normal speed. It may wrap.
using Travel = std::uint32_t;
inline constexpr Travel normal_pace = 256;

// A straight line, folded at the walls: a dot's place at any time needs no stepping.
struct Path {
  Point origin;
  Point velocity;

  void fields(auto& visit) const {
    visit("origin", origin);
    visit("velocity", velocity);
  }
};

constexpr std::int32_t folded(std::int32_t origin, std::int32_t velocity, Travel travel,
                              std::uint32_t length) {
  const std::uint32_t unfolded = static_cast<std::uint32_t>(origin) +
                                 static_cast<std::uint32_t>(velocity) * travel / normal_pace;
  // Every second length is a mirror image. No branch, because no processor could foresee it.
  const std::uint32_t mirror = 0U - (unfolded / length & 1U);
  return static_cast<std::int32_t>((unfolded ^ mirror) & (length - 1));
}

constexpr Point position(const Path& path, Travel travel) {
  return {folded(path.origin.x, path.velocity.x, travel, field_width),
          folded(path.origin.y, path.velocity.y, travel, field_height)};
}

Path random_path(Random& random);

enum class Stage : std::uint8_t { drifting, hit, growing, full, shrinking, gone };

constexpr std::string_view name(Stage stage) {
  constexpr std::array<std::string_view, 6> names{"drifting", "hit",       "growing",
                                                  "full",     "shrinking", "gone"};
  return names.at(static_cast<std::size_t>(stage));
}

// `age` is the ticks since the hit, and negative before it.
constexpr Stage stage_at(int age) {
  if (age < hit_ticks) {
    return age < 0 ? Stage::drifting : Stage::hit;
  }
  if (age < hit_ticks + growing_ticks) {
    return Stage::growing;
  }
  if (age < circle_ticks - shrinking_ticks) {
    return Stage::full;
  }
  return age < circle_ticks ? Stage::shrinking : Stage::gone;
}

// A circle catches nothing on the tick of its birth, so the order of the dots cannot matter.
constexpr bool catches_at(int age) {
  return age > 0 && age < circle_ticks;
}

// Radii, in field units.
struct Sizes {
  int dot = 0;
  int circle = 0;

  bool operator==(const Sizes&) const = default;
};

constexpr int radius_at(int age, Sizes sizes) {
  switch (stage_at(age)) {
    case Stage::growing: {
      const int left = hit_ticks + growing_ticks - age;
      return sizes.circle -
             (sizes.circle - sizes.dot) * left * left / (growing_ticks * growing_ticks);
    }
    case Stage::full:
      return sizes.circle;
    case Stage::shrinking: {
      const int past = age - (circle_ticks - shrinking_ticks);
      return sizes.circle - sizes.circle * past * past / (shrinking_ticks * shrinking_ticks);
    }
    case Stage::gone:
      return 0;
    default:
      return sizes.dot;
  }
}

// A circle touches the dots whose centres are within this squared distance of its own.
constexpr std::int64_t reach_squared(int age, Sizes sizes) {
  const std::int64_t reach = radius_at(age, sizes) + sizes.dot;
  return reach * reach;
}

// The circle that a player made.
struct Click {
  Point centre;
  Tick born{};

  void fields(auto& visit) const {
    visit("centre", centre);
    visit("born", born);
  }
  bool operator==(const Click&) const = default;
};

constexpr Input click_at(Point point) {
  return {click_input, {point.x, point.y}};
}

}  // namespace orbcade::ripple
