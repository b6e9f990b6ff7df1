// Turns draws into bubbles: for the queue, for new rows, and for whole boards.
#pragma once

#include "common/core/random.hpp"
#include "common/games/bubbles/rules/board.hpp"

namespace orbcade::bubbles {

// The first `count` colours, in an order that keeps the easiest to tell apart first.
Colours palette(int count);

// A draw ranks all eight colours, and the best that is on offer wins. Two seats therefore get the
// same colour whenever both still have it. With nothing on offer, all eight are.
Bubble colour_for(std::uint32_t draw, const Colours& offered);
// The same, but now and then a bomb or a rainbow if `specials`.
Bubble shot_for(std::uint32_t draw, const Colours& offered, bool specials);

// Fills a row, with some clumps of one colour. Row 0 gets no stone.
void fill_row(Board& board, int row, const Colours& colours, bool specials, Random& random);

}  // namespace orbcade::bubbles
