// Mirrored in both walls again and again, the grid becomes one endless hexagonal lattice and a
// banked shot becomes a straight line through it. Everything here works on that line, and folds
// the answer back between the walls.
#include "common/games/bubbles/rules/flight.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace orbcade::bubbles {
namespace {

using Wide = std::int64_t;

constexpr Wide heading_unit = 1 << 15;
constexpr int half_cell = diameter / 2;

struct Heading {
  Wide right = 0;
  Wide up = 0;
};

// Taylor series in fixed point with 30 bits of fraction.
constexpr Heading compute_heading(int angle) {
  constexpr Wide one = Wide{1} << 30;
  constexpr Wide half_turn = 3373259426;  // pi
  const Wide radians = half_turn * angle / 1800;
  std::array<Wide, 2> cos_and_sin{};
  Wide term = one;
  for (int power = 0; power < 14; ++power) {
    cos_and_sin[power % 2] += power % 4 < 2 ? term : -term;
    term = term * radians / one / (power + 1);
  }
  constexpr Wide step = one / heading_unit;
  return {(cos_and_sin[1] + step / 2) / step, (cos_and_sin[0] + step / 2) / step};
}

constexpr auto headings = [] {
  std::array<Heading, max_angle + 1> table{};
  for (int angle = 0; angle <= max_angle; ++angle) {
    table[angle] = compute_heading(angle);
  }
  return table;
}();

constexpr Wide floor_divide(Wide value, Wide divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

// Exact: the square root is correctly rounded, and `value` is far below 2^52.
Wide whole_root(Wide value) {
  return static_cast<Wide>(std::sqrt(static_cast<double>(value)));
}

int span_of(const Board& board) {
  return (board.columns - 1) * diameter;
}

int fold(const Board& board, Wide x) {
  const int span = span_of(board);
  const int within = static_cast<int>(std::abs(x)) % (2 * span);
  return within <= span ? within : 2 * span - within;
}

// Shots to the left are solved as their mirror image, so the two sides behave exactly alike.
class Ray {
 public:
  Ray(const Board& board, int x, int angle)
      : board_(board),
        heading_(headings[std::abs(angle)]),
        mirrored_(angle < 0),
        x_(mirrored_ ? span_of(board) - x : x),
        y_(launcher_of(board).y) {}

  Landing land() const {
    Wide reach = rise_to(0) * heading_unit * heading_unit / heading_.up;
    for (int row = board_.height() - 1; row >= 0; --row) {
      if ((rise_to(row) - touching_distance) * heading_unit * heading_unit > reach * heading_.up) {
        break;
      }
      reach = std::min(reach, reach_in_row(row));
    }
    const Wide x = x_ + reach * heading_.right / (heading_unit * heading_unit);
    const Wide rise = reach * heading_.up / (heading_unit * heading_unit);
    return {nearest_cell(x, rise), static_cast<int>(reach / heading_unit),
            static_cast<int>(x / span_of(board_))};
  }

  Point point_at(int length) const {
    return {real_x(x_ + length * heading_.right / heading_unit),
            static_cast<int>(y_ - length * heading_.up / heading_unit)};
  }

 private:
  Wide rise_to(int row) const { return y_ - (row + board_.lowered) * row_pitch; }
  int indent(int row) const { return board_.is_short(row) ? half_cell : 0; }
  int real_x(Wide x) const {
    return mirrored_ ? span_of(board_) - fold(board_, x) : fold(board_, x);
  }
  Cell cell_at(int row, Wide x) const { return {row, real_x(x) / diameter}; }

  // How far the shot goes, times heading_unit, before it touches a bubble of this row.
  Wide reach_in_row(int row) const {
    constexpr Wide limit = touching_distance * heading_unit;
    const Wide rise = rise_to(row);
    const Wide leftmost = x_ + floor_divide(rise * heading_.right - limit, heading_.up);
    Wide best = std::numeric_limits<Wide>::max();
    for (Wide x = floor_divide(leftmost - indent(row), diameter) * diameter + indent(row);;
         x += diameter) {
      const Wide aside = (x - x_) * heading_.up - rise * heading_.right;
      if (aside >= limit) {
        return best;
      }
      if (aside > -limit && board_.at(cell_at(row, x)) != Bubble::none) {
        const Wide ahead = (x - x_) * heading_.right + rise * heading_.up;
        best = std::min(best, ahead - whole_root(limit * limit - aside * aside));
      }
    }
  }

  // No point is over 0.58 diameters from a cell and every bubble is at least 0.82 from this one, so
  // the nearest cell is free; and 0.58 + 0.82 is too short to skip the touched bubble's neighbours.
  Cell nearest_cell(Wide x, Wide rise) const {
    const int upper = static_cast<int>(std::max<Wide>(0, (rise_to(0) - rise) / row_pitch));
    Cell nearest;
    Wide least = std::numeric_limits<Wide>::max();
    for (const int row : {upper, upper + 1}) {
      const Wide cell_x =
          floor_divide(x - indent(row) + half_cell, diameter) * diameter + indent(row);
      const Wide down = rise_to(row) - rise;
      const Wide distance = (cell_x - x) * (cell_x - x) + down * down;
      if (distance < least) {
        least = distance;
        nearest = cell_at(row, cell_x);
      }
    }
    return nearest;
  }

  const Board& board_;
  Heading heading_;
  bool mirrored_;
  Wide x_;
  Wide y_;
};

}  // namespace

Point centre_of(const Board& board, Cell cell) {
  return {cell.column * diameter + (board.is_short(cell.row) ? half_cell : 0),
          (cell.row + board.lowered) * row_pitch};
}

Point launcher_of(const Board& board) {
  return {span_of(board) / 2, board.depth * row_pitch + diameter};
}

Landing trace(const Board& board, int angle) {
  return Ray(board, launcher_of(board).x, angle).land();
}

Landing trace_rising(const Board& board, int x) {
  return Ray(board, x, 0).land();
}

Point point_on_path(const Board& board, int angle, int length) {
  return Ray(board, launcher_of(board).x, angle).point_at(length);
}

}  // namespace orbcade::bubbles
