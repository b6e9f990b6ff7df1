// Chain reactions: a bubble that was cut loose swoops back to a place where it pops a set.
#pragma once

#include <optional>

#include "common/games/bubbles/rules/attach.hpp"

namespace orbcade::bubbles {

inline constexpr int swoop_ticks = 30;

struct Swoop {
  Cell from;
  Cell to;
};

// The one that removes the most. It can reach any free cell that is open to the floor.
std::optional<Swoop> find_swoop(const Board& board, const Board& falling);

}  // namespace orbcade::bubbles
