// A replay as JSON lines, for a tester to read and edit. docs/replays.md describes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/replay/replay.hpp"

namespace orbcade::replay {

inline constexpr int text_format_version = 1;

// Throws BadInput if this release does not know the game.
std::string to_text(Catalogue games, const Replay& replay);

struct Packed {
  Replay replay;
  std::vector<std::string> warnings;
};

// With `rehash`, the hashes and result in the text are ignored and worked out anew.
// Throws BadInput, naming the line.
Packed from_text(Catalogue games, std::string_view text, bool rehash);

}  // namespace orbcade::replay
