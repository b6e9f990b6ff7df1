// What happens when a bubble joins the board: sets pop, bombs go off, and loose bubbles fall.
#pragma once

#include "common/games/bubbles/rules/board.hpp"

namespace orbcade::bubbles {

inline constexpr int smallest_set = 3;

// The bubbles that left a board, each where it was.
struct Removal {
  Board popped;  // the new bubble included
  Board dropped;

  int popped_count() const { return popped.filled().size(); }
  int dropped_count() const { return dropped.filled().size(); }
  int score() const;
  // Bubbles for the opponents.
  int attack() const;

  void fields(auto& visit) const {
    visit("popped", popped);
    visit("dropped", dropped);
  }
};

// `cell` must be free.
Removal attach(Board& board, Cell cell, Bubble bubble);

}  // namespace orbcade::bubbles
