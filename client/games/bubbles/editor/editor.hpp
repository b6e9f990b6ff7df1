// The level editor's screen.
#pragma once

#include "client/games/bubbles/menus/level_folder.hpp"
#include "client/games/shell.hpp"

namespace orbcade::client::bubbles {

// With one empty level.
std::unique_ptr<Screen> open_editor(Shell& shell, const Setup& setup);
std::unique_ptr<Screen> edit_file(const LoadedLevelFile& file);

}  // namespace orbcade::client::bubbles
