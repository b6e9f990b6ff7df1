// The practice drills: a layout, a ball to pot, and what else the shot must do.
#pragma once

#include "common/games/pool/rules/inputs.hpp"

namespace orbcade::pool {

enum class Route : std::uint8_t {
  any,
  bank,      // the object ball meets a cushion
  kick,      // the cue ball meets a cushion first
  no_rail,   // the cue ball meets no cushion before it hits
  cue_rail,  // the cue ball meets a cushion afterwards
};

// The ball to pot is always the 1.
inline constexpr int drill_ball = 1;

struct Drill {
  std::string_view title;
  std::string_view lesson;
  FixedList<Vec2, 4> balls;  // by number, from the cue ball
  int pocket = 0;
  Route route = Route::any;
  Vec2 zone;               // where the cue ball must rest
  double zone_radius = 0;  // 0 for anywhere
};

// Numbered from 1 to drill_count.
const Drill& drill_numbered(int number);
// On the 9-foot table.
Table layout_of(const Drill& drill, int version = newest_rules);
// A pass is Verdict::win.
Ruling judge_drill(const Drill& drill, const Facts& facts, const Table& rest);

}  // namespace orbcade::pool
