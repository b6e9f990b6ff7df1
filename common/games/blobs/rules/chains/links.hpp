// One link of a chain: which cells pop, what they score, and how the columns close up.
// It is all inline so that each caller compiles it for its own instruction set (see cpu.hpp).
#pragma once

#include <algorithm>

#include "common/games/blobs/rules/chains/field.hpp"

namespace orbcade::blobs {

// The cells that touch a visible cell of their own colour, by the side on which they do. Comparing
// the planes with their own shifts finds these for every colour at once.
struct Joins {
  Bits above;
  Bits below;
  Bits on_left;
  Bits on_right;

  [[gnu::always_inline]] explicit Joins(const Field& field) {
    const auto& [a, b, c, marks] = field.planes;
    const Bits live = field.coloured() & visible_cells;
    below = live.without((a ^ a.up()) | (b ^ b.up()) | (c ^ c.up()));
    on_left = live.without((a ^ a.right()) | (b ^ b.right()) | (c ^ c.right()));
    above = below.down();
    on_right = on_left.left();
  }

  // The cells joined to any of `cells`.
  [[gnu::always_inline]] Bits beside(Bits cells) const {
    return ((cells.down() & above) | (cells.up() & below)) |
           ((cells.left() & on_right) | (cells.right() & on_left));
  }
  Bits with_one() const { return (above | below) | (on_left | on_right); }
  Bits with_two() const {
    return (above & below) | (on_left & on_right) | ((above | below) & (on_left | on_right));
  }
  Bits with_three() const {
    return ((above & below) & (on_left | on_right)) | ((on_left & on_right) & (above | below));
  }
  // A group has four cells or more just when one of them has three joins, or two that are joined
  // have two each. Every cell of such a group is one of these, or is joined to one.
  [[gnu::always_inline]] Bits cores() const {
    const Bits two = with_two();
    return with_three() | (two & beside(two));
  }
  [[gnu::always_inline]] Bits group_of(Bits cells) const {
    for (Bits before; before != cells;) {
      before = cells;
      cells |= beside(cells);
    }
    return cells;
  }
};

// Removes `holes`, a cell from each column at a time, and lets the rest fall.
[[gnu::always_inline]] inline void collapse(Field& field, Bits holes) {
#pragma GCC unroll 4
  for (Bits& plane : field.planes) {
    plane = plane.without(holes);
  }
  do {
    // Few links take more than three from a column, so the loop's branch is easy to predict.
#pragma GCC unroll 3
    for (int pass = 0; pass < 3; ++pass) {
      const Bits less_one{holes.lanes - 1};
      const Bits beneath = less_one.without(holes);
      // What is beneath the lowest hole counts twice, so halving moves only what is above it.
#pragma GCC unroll 4
      for (Bits& plane : field.planes) {
        plane = half_sum(plane, plane & beneath);
      }
      holes = (holes & less_one).down();
    }
  } while (holes.any());
}

// What a pop does to the cells around it.
struct Blast {
  Bits cleared;  // the blobs, with the garbage and cracked bricks beside them
  Bits cracked;  // the whole bricks beside them

  [[gnu::always_inline]] Blast(const Field& field, Bits popped) {
    const Bits reached = popped.neighbours() & visible_cells.without(field.coloured());
    cleared = popped | (reached & field.planes[0]);
    cracked = reached & field.planes[1];
  }

  [[gnu::always_inline]] void strike(Field& field) const {
    if (cracked.any()) [[unlikely]] {
      field.planes[1] = field.planes[1].without(cracked);
      field.fill(cracked, Cell::cracked_brick);
    }
    collapse(field, cleared);
  }
};

struct LinkSize {
  int blobs = 0;
  int colours = 0;
  int largest_group = 0;
  int group_bonus = 0;
};

constexpr int group_bonus(int blobs) {
  constexpr std::array<std::uint8_t, 12> bonuses{0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10};
  return bonuses[std::min(blobs, 11)];
}

[[gnu::always_inline]] inline LinkSize measure_link(const Field& field, const Joins& joins,
                                                    Bits popped) {
  const int blobs = popped.count();
  if (blobs < 8) [[likely]] {
    return {blobs, 1, blobs, group_bonus(blobs)};
  }
  LinkSize size{blobs};
  unsigned codes_seen = 0;
  for (int left = blobs; left > 0;) {
    // Fewer than eight cannot be two groups.
    const Bits group = left < 8 ? popped : joins.group_of(popped.first());
    const int members = group.count();
    const auto bit = [&](int plane) {
      return (group & field.planes[plane]).any() ? 1 << plane : 0;
    };
    codes_seen |= 1U << (bit(0) | bit(1) | bit(2));
    size.group_bonus += group_bonus(members);
    size.largest_group = std::max(size.largest_group, members);
    popped = popped.without(group);
    left -= members;
  }
  size.colours = std::popcount(codes_seen);
  return size;
}

// `link` counts from 1.
constexpr int link_multiplier(int link, const LinkSize& size) {
  constexpr std::array<std::uint8_t, max_colours + 1> colour_bonuses{0, 0, 3, 6, 12, 24};
  const int chain_power = std::max(8 * (link - 1), 32 * (link - 3));
  return std::clamp(chain_power + colour_bonuses[size.colours] + size.group_bonus, 1, 999);
}
constexpr int link_score(int link, const LinkSize& size) {
  return 10 * size.blobs * link_multiplier(link, size);
}

// The blobs that would pop now.
[[gnu::always_inline]] inline Bits popping(const Joins& joins) {
  const Bits cores = joins.cores();
  return cores | joins.beside(cores);
}

struct Chain {
  int links = 0;
  int score = 0;

  bool operator==(const Chain&) const = default;
};

enum class Scoring : bool { skip, count };

template <Scoring scoring>
[[gnu::always_inline]] inline Chain run_chain(Field& field) {
  Chain chain;
  for (;;) {
    const Joins joins(field);
    const Bits cores = joins.cores();
    if (!cores.any()) {
      return chain;
    }
    const Bits popped = cores | joins.beside(cores);
    ++chain.links;
    if constexpr (scoring == Scoring::count) {
      chain.score += link_score(chain.links, measure_link(field, joins, popped));
    }
    Blast(field, popped).strike(field);
  }
}

}  // namespace orbcade::blobs
