#include "common/games/bubbles/levels/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/core/fields.hpp"
#include "common/games/bubbles/rules/chance.hpp"

namespace orbcade::bubbles {
namespace {

constexpr std::string_view campaign_text =
#include "common/games/bubbles/levels/campaign.lvl"
    ;

constexpr int hole_percent = 18;

// Holes come in mirrored pairs, which makes the shape look meant. None cuts a bubble loose.
void carve_holes(Board& board, Random& random) {
  board.each_cell(board.height(), [&](Cell cell) {
    const Cell twin{cell.row, board.width(cell.row) - 1 - cell.column};
    if (cell.row > 0 && cell.column <= twin.column && random.below(100) < hole_percent) {
      Board carved = board;
      carved.set(cell, Bubble::none);
      carved.set(twin, Bubble::none);
      board = carved.loose().empty() ? carved : board;
    }
  });
}

}  // namespace

std::span<const Level> shipped_levels() {
  static const std::vector<Level> levels = read_levels(campaign_text).levels;
  return levels;
}

Level random_level(int seed, int number) {
  Random random(hash_of(seed, number));
  const int rows = std::min(4 + (number + 1) / 3, 8);
  Colours colours = palette(colour_count);
  random.shuffle(colours);
  while (std::ssize(colours) > std::min(3 + (number + 2) / 4, 7)) {
    colours.pop_back();
  }
  Level level{.name = fmt::format("Seed {}", seed)};
  for (int row = 0; row < rows; ++row) {
    fill_row(level.board, row, colours, number > 2, random);
  }
  carve_holes(level.board, random);
  return level;
}

Level puzzle_level(const Setup& setup) {
  if (!setup.level.empty()) {
    return read_level(setup.level);
  }
  const int number = setup.setting("level");
  const int shipped =
      setup.rules_version == 1 ? version_1_levels : static_cast<int>(shipped_levels().size());
  return number <= shipped ? shipped_levels()[number - 1]
                           : random_level(setup.setting("seed"), number - shipped);
}

}  // namespace orbcade::bubbles
