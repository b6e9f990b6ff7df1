// The board editor: paint a board, choose its pairs, play them, and step through the chain.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client::blobs {

std::unique_ptr<Screen> open_editor(Shell& shell, const Setup& setup);

// As GameEntry has them.
std::string position_of(const World& world, Seat seat);
void open_position(Shell& shell, const std::string& text);

}  // namespace orbcade::client::blobs
