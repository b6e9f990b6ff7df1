// What stands on a board, as four planes of bits: plane n holds bit n of each cell.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/games/blobs/rules/chains/bits.hpp"

namespace orbcade::blobs {

inline constexpr int max_colours = 5;

// Bit 3 never affects a pop. On a colour it marks a ghost; on garbage, a cracked brick.
enum class Cell : std::uint8_t {
  empty,
  garbage,
  brick,
  red,
  green,
  blue,
  yellow,
  purple,
  cracked_brick = 9,
};

inline constexpr int ghost_bit = 8;

constexpr int code(Cell cell) {
  return static_cast<int>(cell);
}
constexpr Cell blob(int colour) {
  return static_cast<Cell>(code(Cell::red) + colour);
}
constexpr Cell ghost(int colour) {
  return static_cast<Cell>(code(blob(colour)) | ghost_bit);
}
// From 0; negative for a cell with no colour.
constexpr int colour_of(Cell cell) {
  return (code(cell) & ~ghost_bit) - code(Cell::red);
}
constexpr bool is_coloured(Cell cell) {
  return colour_of(cell) >= 0;
}
constexpr bool is_ghost(Cell cell) {
  return is_coloured(cell) && (code(cell) & ghost_bit) != 0;
}
constexpr bool is_cell_code(int value) {
  return value >= 0 && value < 16 && value != 8 && value != 10;
}

// As boards are written: . O # % R G B Y P, and a ghost as its colour's small letter.
std::string_view name(Cell cell);
std::optional<Cell> cell_named(char letter);

// Always settled: no cell has a gap beneath it.
struct Field {
  std::array<Bits, 4> planes{};

  Bits occupied() const { return planes[0] | planes[1] | planes[2]; }
  Bits coloured() const { return planes[2] | (planes[0] & planes[1]); }
  Bits ghosts() const { return coloured() & planes[3]; }
  Bits cracked_bricks() const { return planes[3].without(coloured()); }
  // Ghosts that wear the colour included.
  Bits of_colour(int colour) const {
    const int wanted = code(blob(colour));
    Bits found = all_cells;
    for (int plane = 0; plane < 3; ++plane) {
      found = (wanted >> plane & 1) != 0 ? found & planes[plane] : found.without(planes[plane]);
    }
    return found;
  }
  int height(int x) const { return std::countr_one(occupied().column(x)); }

  Cell at(int x, int y) const {
    int value = 0;
    for (int plane = 0; plane < 4; ++plane) {
      value |= static_cast<int>(planes[plane].has(x, y)) << plane;
    }
    return static_cast<Cell>(value);
  }
  // `cells` are empty.
  void fill(Bits cells, Cell cell) {
#pragma GCC unroll 4
    for (int plane = 0; plane < 4; ++plane) {
      const std::uint16_t all_or_none = -(code(cell) >> plane & 1);
      planes[plane].lanes |= cells.lanes & all_or_none;
    }
  }
  // The lowest free cell of each column that has room.
  Bits surface() const {
    return Bits{occupied().lanes + 1} & all_cells;
  }
  // Adds nothing to a full column.
  void stack(int x, Cell cell) {
    fill(surface() & Bits::whole_column(x), cell);
  }

  bool operator==(const Field&) const = default;
  void fields(auto& visit) const {
    visit("planes", planes);
  }
  // Top row first, and no empty rows.
  std::vector<std::string> shown() const;
};

// Reads rows in the form of Field::shown(). Throws BadInput, naming the row and the column.
Field parse_field(std::span<const std::string_view> lines);

// Each ghost takes the next of `colours` colours.
Cell after_beat(Cell cell, int colours);
void beat_ghosts(Field& field, int colours);

}  // namespace orbcade::blobs
