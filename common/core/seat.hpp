// A player's place in a match.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orbcade {

enum class Seat : std::uint8_t {};

inline constexpr int max_seats = 4;

constexpr std::size_t index(Seat seat) {
  return static_cast<std::size_t>(seat);
}
constexpr int number(Seat seat) {
  return static_cast<int>(seat);
}
constexpr Seat seat_at(auto position) {
  return static_cast<Seat>(position);
}

// Where there are teams, seats 0 and 2 play against 1 and 3. A team goes by its first seat.
constexpr Seat team_of(Seat seat) {
  return seat_at(number(seat) % 2);
}
constexpr Seat partner_of(Seat seat) {
  return seat_at(number(seat) ^ 2);
}

}  // namespace orbcade
