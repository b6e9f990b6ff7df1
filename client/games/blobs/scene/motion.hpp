// Where each settled cell appears while it falls and bounces. It follows from the board alone, so a
// replay can stop on any tick.
#pragma once

#include "client/games/blobs/art/look.hpp"
#include "common/games/blobs/rules/state.hpp"

namespace orbcade::client::blobs {

struct Pose {
  float lift = 0;    // in cells, above its place
  float squash = 0;  // the share of its height that it has lost
};

struct Motion {
  std::array<std::array<Pose, rules::rows>, rules::columns> poses{};
  rules::Bits still = rules::all_cells;
};

// `age` is the board's, with the fraction of a tick.
Motion motion_of(const rules::Board& board, float age);

}  // namespace orbcade::client::blobs
