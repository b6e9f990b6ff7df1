#include "common/games/bubbles/rules/attach.hpp"

#include <algorithm>

namespace orbcade::bubbles {
namespace {

constexpr int points_per_popped_pair = 10;
constexpr int points_per_dropped_step = 30;

CellSet matching_sets(const Board& board, const CellSet& shot, Bubble bubble) {
  const CellSet rainbows = board.holding(Bubble::rainbow);
  CellSet matched;
  for (int code = 1; code <= colour_count; ++code) {
    const auto colour = static_cast<Bubble>(code);
    if (bubble == colour || bubble == Bubble::rainbow) {
      const CellSet set = board.flood(shot, board.holding(colour) | rainbows);
      if (set.size() >= smallest_set) {
        matched = matched | set;
      }
    }
  }
  return matched;
}

// A bomb goes off when the shot, or any bubble that pops, is next to it.
CellSet with_blasts(const Board& board, const CellSet& shot, CellSet popped) {
  const CellSet bombs = board.holding(Bubble::bomb);
  if (bombs.empty()) {
    return popped;
  }
  const CellSet breakable = board.filled() - board.holding(Bubble::stone);
  for (;;) {
    const CellSet sparks = popped | shot;
    const CellSet lit = bombs & (sparks | board.around(sparks));
    const CellSet grown = popped | lit | (board.around(lit) & breakable);
    if (grown == popped) {
      return popped;
    }
    popped = grown;
  }
}

}  // namespace

int Removal::score() const {
  const int pops = popped_count();
  const int drops = dropped_count();
  return points_per_popped_pair * pops * (pops - 1) / 2 +
         points_per_dropped_step * drops * (drops + 1) / 2;
}

int Removal::attack() const {
  return std::max(0, popped_count() - smallest_set) + dropped_count();
}

Removal attach(Board& board, Cell cell, Bubble bubble) {
  board.set(cell, bubble);
  CellSet shot;
  shot.add(cell);
  const Board popped = board.take(with_blasts(board, shot, matching_sets(board, shot, bubble)));
  return {popped, board.take(board.loose())};
}

}  // namespace orbcade::bubbles
