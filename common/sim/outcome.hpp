// How a match ended, and the figures that a game reports about it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/core/fixed_list.hpp"
#include "common/core/seat.hpp"

namespace orbcade {

enum class Reason : std::uint8_t { played, resigned, timeout, abandoned, limit, error };

inline constexpr std::array<std::string_view, 6> reason_names{"played",    "resigned", "timeout",
                                                              "abandoned", "limit",    "error"};

constexpr std::string_view name(Reason reason) {
  return reason_names.at(static_cast<std::size_t>(reason));
}

// A draw is `played` with no winner. Alone, seat 0 wins by reaching the mode's goal.
struct Outcome {
  std::optional<Seat> winner;
  Reason reason = Reason::played;
  bool teams = false;  // `winner` is a team

  bool is_won_by(Seat seat) const { return winner == (teams ? team_of(seat) : seat); }

  bool operator==(const Outcome&) const = default;
};

struct Stat {
  std::string_view name;
  std::int64_t value = 0;
};

// A seat's figures so far. The first is always "score".
using Stats = FixedList<Stat, 12>;

// Something worth a place on a replay's timeline: a "shot", "foul", "chain", "attack", "round".
struct Mark {
  Seat seat{};
  std::string_view kind;
  int size = 0;
};

using Marks = FixedList<Mark, 16>;

}  // namespace orbcade
