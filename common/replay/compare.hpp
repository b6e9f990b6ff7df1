// Where two replays part.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/replay/replay.hpp"

namespace orbcade::replay {

struct Difference {
  Tick first_tick{};
  // Fields of the state; or "game" for two games, "ticks" where one just stops sooner, and
  // "stored_hash" where they play alike here but did not when they were recorded.
  std::vector<std::string> fields;
};

// Throws BadInput if either cannot be played.
std::optional<Difference> compare(Catalogue games, const Replay& first, const Replay& second);

}  // namespace orbcade::replay
