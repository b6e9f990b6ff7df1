#include "common/games/blobs/rules/chains/field.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"

namespace orbcade::blobs {
namespace {

constexpr std::string_view cell_letters = ".O#RGBYP?%?rgbyp";

}  // namespace

std::string_view name(Cell cell) {
  return cell_letters.substr(code(cell), 1);
}

std::optional<Cell> cell_named(char letter) {
  const std::size_t position = cell_letters.find(letter);
  if (position == std::string_view::npos || letter == '?') {
    return std::nullopt;
  }
  return static_cast<Cell>(position);
}

std::vector<std::string> Field::shown() const {
  std::vector<std::string> lines;
  for (int y = rows - 1; y >= 0; --y) {
    std::string line;
    for (int x = 0; x < columns; ++x) {
      line += name(at(x, y));
    }
    if (line.find_first_not_of('.') != std::string::npos) {
      lines.push_back(line);
    }
  }
  return lines;
}

Field parse_field(std::span<const std::string_view> lines) {
  const int count = static_cast<int>(lines.size());
  if (count > rows) {
    throw BadInput(fmt::format("the board has {} rows; the limit is {}", count, rows));
  }
  Field field;
  for (int row = count - 1; row >= 0; --row) {
    if (lines[row].size() != columns) {
      throw BadInput(
          fmt::format("board row {} has {} cells, not {}", row, lines[row].size(), columns));
    }
    for (int x = 0; x < columns; ++x) {
      const std::optional<Cell> cell = cell_named(lines[row][x]);
      if (!cell) {
        throw BadInput(fmt::format("board row {}, column {} is not a known cell", row, x));
      }
      if (*cell != Cell::empty && field.height(x) != count - 1 - row) {
        throw BadInput(fmt::format("board row {}, column {} floats above an empty cell", row, x));
      }
      field.stack(x, *cell);
    }
  }
  return field;
}

Cell after_beat(Cell cell, int colours) {
  return is_ghost(cell) ? ghost((colour_of(cell) + 1) % colours) : cell;
}

void beat_ghosts(Field& field, int colours) {
  const Field before = field;
  for (Bits& plane : field.planes) {
    plane = plane.without(before.ghosts());
  }
  for (int colour = 0; colour < max_colours; ++colour) {
    field.fill(before.ghosts() & before.of_colour(colour), after_beat(ghost(colour), colours));
  }
}

}  // namespace orbcade::blobs
