#include "common/games/bubbles/rules/reaction.hpp"

namespace orbcade::bubbles {

std::optional<Swoop> find_swoop(const Board& board, const Board& falling) {
  CellSet floor;
  floor.add({board.height(), 0});
  const CellSet open = board.flood(floor, board.holding(Bubble::none));

  std::optional<Swoop> best;
  int most = 0;
  for (const Bubble colour : falling.colours()) {
    Cell lowest;
    falling.holding(colour).each([&lowest](Cell cell) { lowest = cell; });
    (open & board.around(board.holding(colour))).each([&](Cell cell) {
      Board after = board;
      const Removal removal = attach(after, cell, colour);
      if (const int removed = removal.popped_count() + removal.dropped_count(); removed > most) {
        most = removed;
        best = {lowest, cell};
      }
    });
  }
  return best;
}

}  // namespace orbcade::bubbles
