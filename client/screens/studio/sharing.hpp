// Sharing a moment of a match: as a link, a picture, or a clip with sound.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client::studio {

struct Moment {
  std::string match;
  // Where a link opens.
  Tick opens{};
  // Of the picture, and of the clip.
  Tick tick{};
  Tick from{};
  Tick to{};
  // Nothing while the replay is not on this computer.
  std::function<std::optional<std::filesystem::path>()> file;
};

int count_share_buttons(Shell& shell, const std::string& match);
// Side by side in a strip, or under each other in a column. True if one was pressed.
bool share_buttons(Shell& shell, gfx::Rect area, const Moment& moment);

}  // namespace orbcade::client::studio
