// How promising a settled board is: the chain that a few more blobs would fire, and its shape.
// Inline, like links.hpp, so that the search compiles it for its own instruction set.
#pragma once

#include <cstdlib>

#include "common/games/blobs/rules/chains/links.hpp"
#include "common/games/blobs/rules/piece.hpp"

namespace orbcade::blobs {

struct Weights {
  int link = 1000;           // of the best chain within reach
  int trigger_height = 170;  // a high trigger stays open while the rest is built
  int missing_blob = -350;   // that its trigger still needs
  int trigger_room = 280;    // for each column beside the trigger that is no higher
  int two = 100;             // for each group of two
  int three = 170;
  int spare_join = 220;  // among the blobs that the chain would leave, from which its tail can grow
  int off_shape = -70;   // for each cell by which a column misses the bowl shape
  int well = -80;
  int bump = -80;
  int garbage = -250;
  int split = -150;       // a pair that lands in two pieces is slow
  int wasted_blob = -80;  // popped on the way
};

using Heights = std::array<int, columns>;

[[gnu::always_inline]] inline Heights heights_of(const Field& field) {
  const Bits occupied = field.occupied();
  Heights heights{};
#pragma GCC unroll 6
  for (int x = 0; x < columns; ++x) {
    heights[x] = std::countr_one(occupied.column(x));
  }
  return heights;
}

// The columns that a pair can get to without climbing.
struct Reach {
  int first = spawn_column;
  int last = spawn_column;

  [[gnu::always_inline]] explicit Reach(const Heights& heights) {
    while (first > 0 && heights[first - 1] < visible_rows) {
      --first;
    }
    while (last < columns - 1 && heights[last + 1] < visible_rows) {
      ++last;
    }
  }
};

// Calls `visit(column, missing, field)` for each way to set off a pop with one or two blobs of a
// colour in one column. `field` has them in place.
[[gnu::always_inline]] inline void for_each_trigger(const Field& field, const Joins& joins,
                                                    Reach reach, auto visit) {
  const Bits::Lanes positions{0, 1, 2, 3, 4, 5, 6, 7};
  const Bits in_reach{
      reinterpret_cast<Bits::Lanes>((positions >= static_cast<std::uint16_t>(reach.first)) &
                                    (positions <= static_cast<std::uint16_t>(reach.last)))};
  const Bits open = field.surface() & in_reach & visible_cells;
  const Bits in_twos = joins.with_one();
  const Bits in_threes = joins.with_two() | joins.beside(joins.with_two());
  const auto touching = [](Bits cells) { return cells.up() | cells.left() | cells.right(); };

  for (int colour = 0; colour < max_colours; ++colour) {
    const Bits same = field.of_colour(colour) & visible_cells;
    if (!same.any()) {
      continue;
    }
    // The free cells that would join at least one, two and three blobs.
    const Bits sides = same.left() | same.right();
    const Bits both_sides = same.left() & same.right();
    const Bits twice = both_sides | (sides & same.up());
    const Bits by_two = touching(same & in_twos);
    const Bits gain_one = sides | same.up();
    const Bits gain_two = twice | by_two;
    const Bits gain_three =
        touching(same & in_threes) | (twice & by_two) | (both_sides & same.up());

    const Bits with_one = open & gain_three;
    const Bits with_two = (open & visible_cells.down()).without(gain_three) &
                          (gain_two | gain_two.down() | (gain_one & gain_one.down()));
    const Bits added = with_one | with_two | with_two.up();
    for (Bits left = with_one | with_two; left.any();) {
      const int x = (left.word(0) != 0 ? std::countr_zero(left.word(0))
                                       : 64 + std::countr_zero(left.word(1))) /
                    16;
      const Bits column = Bits::whole_column(x);
      left = left.without(column);
      Field primed = field;
      primed.fill(added & column, blob(colour));
      visit(x, (with_one & column).any() ? 1 : 2, primed);
    }
  }
}

[[gnu::always_inline]] inline int shape_value(const Heights& heights, const Weights& weights) {
  // Low in the middle, where pairs enter, so that both sides stay within reach.
  constexpr Heights bowl{2, 0, -2, -2, 0, 2};
  int total = 0;
  for (const int height : heights) {
    total += height;
  }
  int off_shape = 0;
  int wells = 0;
  int bumps = 0;
#pragma GCC unroll 6
  for (int x = 0; x < columns; ++x) {
    off_shape += std::abs(columns * (heights[x] - bowl[x]) - total);
    const int left = x > 0 ? heights[x - 1] : rows;
    const int right = x < columns - 1 ? heights[x + 1] : rows;
    wells += std::max(std::min(left, right) - heights[x], 0);
    bumps += std::max(heights[x] - std::max(left, right), 0);
  }
  return off_shape * weights.off_shape / columns + wells * weights.well + bumps * weights.bump;
}

// `field` has nothing to pop, and `joins` are its own.
[[gnu::always_inline]] inline int evaluate(const Field& field, const Joins& joins,
                                           const Weights& weights) {
  const Heights heights = heights_of(field);
  int best_trigger = 0;
  Field left_over = field;
  for_each_trigger(
      field, joins,
      Reach(heights), [&](int x, int missing, Field& primed) __attribute__((always_inline)) {
        const int links = run_chain<Scoring::skip>(primed).links;
        const int room = static_cast<int>(x > 0 && heights[x - 1] <= heights[x]) +
                         static_cast<int>(x < columns - 1 && heights[x + 1] <= heights[x]);
        const int value = links * weights.link + heights[x] * weights.trigger_height +
                          missing * weights.missing_blob + room * weights.trigger_room;
        if (value > best_trigger) {
          best_trigger = value;
          left_over = primed;
        }
      });
  const int threes = joins.with_two().count();
  const int twos = (joins.with_one().count() - 3 * threes) / 2;
  const Joins spare(left_over);
  return best_trigger + (spare.below.count() + spare.on_left.count()) * weights.spare_join +
         twos * weights.two + threes * weights.three +
         field.occupied().without(field.coloured()).count() * weights.garbage +
         shape_value(heights, weights);
}

}  // namespace orbcade::blobs
