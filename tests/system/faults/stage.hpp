// What the players, the faults and the audit of one run share.
#pragma once

#include <stdexcept>
#include <string>

#include "tests/support/simulated/simulation.hpp"
#include "tests/system/faults/run.hpp"

namespace orbcade::faults {

struct Stage {
  testing::Simulation& world;
  Random random;
  Tally& tally;
  bool tracing = false;
  bool lease_was_at_risk = false;

  bool one_in(int count) { return random.below(count) == 0; }
  Duration milliseconds(int low, int high) {
    return std::chrono::milliseconds(random.between(low, high));
  }
  auto& any_of(auto& items) { return items[random.below(static_cast<int>(items.size()))]; }
  void trace(std::string_view who, std::string_view what) const;
};

// Throws if it does not hold. `about` names the match or the player.
inline void demand(bool holds, std::string_view invariant, std::string_view about) {
  if (!holds) {
    throw std::logic_error(std::string(invariant) + " (" + std::string(about) + ")");
  }
}

}  // namespace orbcade::faults
