// The screen that offers drill's endless board and its puzzles.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client::blobs {

// Set to 1 in the player's progress once the puzzle is solved.
std::string puzzle_key(int puzzle);

// Puzzle 0 is the endless board.
void play_drill(Shell& shell, Setup setup, int puzzle);
std::unique_ptr<Screen> open_drill_menu(Shell& shell, const Setup& setup);

}  // namespace orbcade::client::blobs
