// Where a shot goes. Its path is solved in integers, not stepped, so speed plays no part in it.
#pragma once

#include "common/games/bubbles/rules/board.hpp"

namespace orbcade::bubbles {

// Lengths are in 1024ths of a bubble's diameter.
inline constexpr int diameter = 1024;
inline constexpr int row_pitch = 887;
// Centres this close have met. It is under a diameter, so that a shot can slip through a gap.
inline constexpr int touching_distance = 840;
// Angles are in tenths of a degree from straight up, positive to the right.
inline constexpr int max_angle = 820;

// x runs right from the centre of a long row's first cell, and y down from the centre of the top
// row of the field, which does not move with the ceiling.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

Point centre_of(const Board& board, Cell cell);
Point launcher_of(const Board& board);

struct Landing {
  Cell cell;        // free, and next to a bubble or the ceiling
  int length = 0;   // of the path, up to the first touch
  int bounces = 0;  // off the walls

  bool operator==(const Landing&) const = default;
  void fields(auto& visit) const {
    visit("cell", cell);
    visit("length", length);
    visit("bounces", bounces);
  }
};

// The board must not be over the line.
Landing trace(const Board& board, int angle);
// For a bubble that rises straight up from the launcher's height, at `x`.
Landing trace_rising(const Board& board, int x);

// Where a shot is once it has gone `length`, if only the walls are in its way.
Point point_on_path(const Board& board, int angle, int length);

}  // namespace orbcade::bubbles
