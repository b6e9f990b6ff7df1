// The hexagonal grid of bubbles. A row is one word with four bits a cell.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/core/fixed_list.hpp"

namespace orbcade::bubbles {

enum class Bubble : std::uint8_t {
  none,
  black,
  blue,
  green,
  magenta,
  orange,
  red,
  white,
  yellow,
  bomb,
  rainbow,
  stone,
};

inline constexpr int colour_count = 8;
inline constexpr int narrow_columns = 8;
inline constexpr int wide_columns = 14;
inline constexpr int narrow_depth = 12;
inline constexpr int wide_depth = 22;
inline constexpr int max_rows = wide_depth + 2;  // a losing shot, and then a new row on top

constexpr bool is_colour(Bubble bubble) {
  return bubble >= Bubble::black && bubble <= Bubble::yellow;
}
std::string_view name(Bubble bubble);
// A digit, or B, R or S.
char symbol(Bubble bubble);
std::optional<Bubble> bubble_from_symbol(char letter);

using Colours = FixedList<Bubble, colour_count>;

struct Cell {
  int row = 0;
  int column = 0;

  bool operator==(const Cell&) const = default;
  void fields(auto& visit) const {
    visit("row", row);
    visit("column", column);
  }
};

// Laid out like a board's rows, with the lowest bit of each cell set for a member.
struct CellSet {
  std::array<std::uint64_t, max_rows> rows{};

  bool has(Cell cell) const { return (rows[cell.row] >> (4 * cell.column) & 1) != 0; }
  void add(Cell cell) { rows[cell.row] |= std::uint64_t{1} << (4 * cell.column); }
  int size() const;
  bool empty() const { return rows == decltype(rows){}; }
  void each(auto visit) const {
    for (int row = 0; row < max_rows; ++row) {
      for (std::uint64_t left = rows[row]; left != 0; left &= left - 1) {
        visit(Cell{row, std::countr_zero(left) / 4});
      }
    }
  }
  bool operator==(const CellSet&) const = default;
};

CellSet operator|(CellSet left, const CellSet& right);
CellSet operator&(CellSet left, const CellSet& right);
CellSet operator-(CellSet left, const CellSet& right);

struct Board {
  std::array<std::uint64_t, max_rows> rows{};  // from the ceiling down
  int columns = narrow_columns;                // in a long row
  int depth = narrow_depth;                    // rows between the top of the field and the line
  int lowered = 0;                             // rows by which the ceiling has come down
  bool shifted = false;                        // row 0 is a short row

  // A short row has one cell fewer, and sits half a cell to the right.
  bool is_short(int row) const { return ((row & 1) != 0) != shifted; }
  int width(int row) const { return is_short(row) ? columns - 1 : columns; }
  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < max_rows && cell.column >= 0 &&
           cell.column < width(cell.row);
  }
  Bubble at(Cell cell) const {
    return static_cast<Bubble>(rows[cell.row] >> (4 * cell.column) & 15);
  }
  void set(Cell cell, Bubble bubble) {
    rows[cell.row] &= ~(std::uint64_t{15} << (4 * cell.column));
    rows[cell.row] |= static_cast<std::uint64_t>(bubble) << (4 * cell.column);
  }
  // Visits every cell of the top rows, filled or not.
  void each_cell(int row_count, auto visit) const {
    for (int row = 0; row < row_count; ++row) {
      for (int column = 0; column < width(row); ++column) {
        visit(Cell{row, column});
      }
    }
  }

  // Rows down to the lowest bubble.
  int height() const;
  bool over_the_line() const { return height() + lowered > depth; }
  CellSet filled() const;
  CellSet holding(Bubble bubble) const;
  Colours colours() const;
  FixedList<Cell, 6> neighbours(Cell cell) const;
  // The cells next to any of `cells`.
  CellSet around(const CellSet& cells) const;
  // The members of `within` that are joined to `seeds` through it.
  CellSet flood(const CellSet& seeds, const CellSet& within) const;
  // Bubbles that do not hang from the ceiling.
  CellSet loose() const;
  // Removes the bubbles in `cells`, and returns them on a board of their own.
  Board take(const CellSet& cells);
  // Moves every row down, leaving an empty one on top.
  void push_row();
  // The size is possible, and each row holds only known bubbles in cells that exist.
  bool well_formed() const;
  // A symbol a cell, without the empty rows at the bottom.
  std::vector<std::string> text_rows() const;

  bool operator==(const Board&) const = default;
  void fields(auto& visit) const {
    visit("rows", Rows{*this});
    visit("columns", columns);
    visit("depth", depth);
    visit("lowered", lowered);
    visit("shifted", shifted);
  }

 private:
  // Hashed as the words in use, and inspected as text.
  struct Rows {
    const Board& board;

    const std::uint64_t* begin() const { return board.rows.data(); }
    const std::uint64_t* end() const { return begin() + size(); }
    std::size_t size() const { return board.height(); }
    std::vector<std::string> shown() const { return board.text_rows(); }
  };
};

}  // namespace orbcade::bubbles
