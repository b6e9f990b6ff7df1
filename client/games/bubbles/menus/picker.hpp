// The screen that chooses a puzzle: a shipped level, a random one, or one of the player's own.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client::bubbles {

std::unique_ptr<Screen> open_picker(Shell& shell, const Setup& setup);

}  // namespace orbcade::client::bubbles
