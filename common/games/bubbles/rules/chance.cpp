#include "common/games/bubbles/rules/chance.hpp"

namespace orbcade::bubbles {
namespace {

constexpr int shots_per_special = 14;
constexpr int cells_per_special = 14;
constexpr int clump_percent = 25;

}  // namespace

Colours palette(int count) {
  constexpr std::array order{Bubble::red,     Bubble::blue,  Bubble::yellow, Bubble::green,
                             Bubble::magenta, Bubble::white, Bubble::orange, Bubble::black};
  Colours colours;
  for (int position = 0; position < count && position < colour_count; ++position) {
    colours.push_back(order[position]);
  }
  return colours;
}

Bubble colour_for(std::uint32_t draw, const Colours& offered) {
  const auto rank = [draw](Bubble colour) {
    return scramble(std::uint64_t{draw} << 8 | static_cast<std::uint64_t>(colour));
  };
  const Colours choices = offered.empty() ? palette(colour_count) : offered;
  Bubble best = choices.front();
  for (const Bubble colour : choices) {
    best = rank(colour) > rank(best) ? colour : best;
  }
  return best;
}

Bubble shot_for(std::uint32_t draw, const Colours& offered, bool specials) {
  if (specials && draw % shots_per_special == 0) {
    return draw / shots_per_special % 2 == 0 ? Bubble::bomb : Bubble::rainbow;
  }
  return colour_for(draw, offered);
}

void fill_row(Board& board, int row, const Colours& colours, bool specials, Random& random) {
  for (Cell cell{row, 0}; board.contains(cell); ++cell.column) {
    Bubble bubble = colours[random.below(static_cast<int>(colours.size()))];
    const FixedList<Cell, 6> neighbours = board.neighbours(cell);
    const Bubble beside = board.at(neighbours[random.below(static_cast<int>(neighbours.size()))]);
    if (is_colour(beside) && random.below(100) < clump_percent) {
      bubble = beside;
    }
    if (specials && cell.column > 0 && random.below(cells_per_special) == 0) {
      constexpr std::array kinds{Bubble::bomb, Bubble::rainbow, Bubble::stone};
      bubble = kinds[random.below(row == 0 ? 2 : 3)];
    }
    board.set(cell, bubble);
  }
}

}  // namespace orbcade::bubbles
