// Match time. A Tick is a moment; a span of ticks is a plain int.
#pragma once

#include <cstdint>
#include <limits>

namespace orbcade {

enum class Tick : std::int32_t {};

inline constexpr int ticks_per_second = 60;
inline constexpr Tick never{std::numeric_limits<std::int32_t>::max()};

constexpr int number(Tick tick) {
  return static_cast<int>(tick);
}
constexpr Tick operator+(Tick tick, int span) {
  return Tick{number(tick) + span};
}
constexpr Tick operator-(Tick tick, int span) {
  return Tick{number(tick) - span};
}
constexpr int operator-(Tick later, Tick earlier) {
  return number(later) - number(earlier);
}
constexpr Tick& operator++(Tick& tick) {
  return tick = tick + 1;
}

}  // namespace orbcade
