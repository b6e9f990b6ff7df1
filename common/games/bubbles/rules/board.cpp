#include "common/games/bubbles/rules/board.hpp"

#include <algorithm>

namespace orbcade::bubbles {
namespace {

constexpr std::uint64_t every_cell = 0x1111111111111111;
constexpr std::string_view bubble_symbols = "012345678BRS";

constexpr std::uint64_t nonzero_cells(std::uint64_t row) {
  row |= row >> 2;
  return (row | row >> 1) & every_cell;
}

constexpr std::uint64_t cells_holding(std::uint64_t row, Bubble bubble) {
  return nonzero_cells(row ^ every_cell * static_cast<std::uint64_t>(bubble)) ^ every_cell;
}

constexpr std::uint64_t first_cells(int count) {
  return every_cell >> (64 - 4 * count);
}

// The cells of the row above or below that touch these.
constexpr std::uint64_t across(std::uint64_t cells, bool from_short_row) {
  return cells | (from_short_row ? cells << 4 : cells >> 4);
}

constexpr std::uint64_t along(std::uint64_t cells) {
  return cells << 4 | cells >> 4;
}

}  // namespace

std::string_view name(Bubble bubble) {
  static constexpr std::array<std::string_view, 12> names{"none",    "black",  "blue",    "green",
                                                          "magenta", "orange", "red",     "white",
                                                          "yellow",  "bomb",   "rainbow", "stone"};
  return names.at(static_cast<std::size_t>(bubble));
}

char symbol(Bubble bubble) {
  return bubble_symbols.at(static_cast<std::size_t>(bubble));
}

std::optional<Bubble> bubble_from_symbol(char letter) {
  const std::size_t position = bubble_symbols.find(letter);
  return position == std::string_view::npos ? std::nullopt
                                            : std::optional(static_cast<Bubble>(position));
}

int CellSet::size() const {
  int count = 0;
  for (const std::uint64_t row : rows) {
    count += static_cast<int>(row * every_cell >> 60);  // the product sums the cells in its top one
  }
  return count;
}

CellSet operator|(CellSet left, const CellSet& right) {
  for (int row = 0; row < max_rows; ++row) {
    left.rows[row] |= right.rows[row];
  }
  return left;
}

CellSet operator&(CellSet left, const CellSet& right) {
  for (int row = 0; row < max_rows; ++row) {
    left.rows[row] &= right.rows[row];
  }
  return left;
}

CellSet operator-(CellSet left, const CellSet& right) {
  for (int row = 0; row < max_rows; ++row) {
    left.rows[row] &= ~right.rows[row];
  }
  return left;
}

int Board::height() const {
  int count = max_rows;
  while (count > 0 && rows[count - 1] == 0) {
    --count;
  }
  return count;
}

CellSet Board::filled() const {
  CellSet cells;
  for (int row = 0; row < max_rows; ++row) {
    cells.rows[row] = nonzero_cells(rows[row]);
  }
  return cells;
}

CellSet Board::holding(Bubble bubble) const {
  CellSet cells;
  for (int row = 0; row < max_rows; ++row) {
    cells.rows[row] = cells_holding(rows[row], bubble) & first_cells(width(row));
  }
  return cells;
}

Colours Board::colours() const {
  unsigned seen = 0;
  for (const std::uint64_t row : rows) {
    for (std::uint64_t left = row; left != 0; left >>= 4) {
      seen |= 1U << (left & 15);
    }
  }
  Colours found;
  for (int colour = 1; colour <= colour_count; ++colour) {
    if ((seen >> colour & 1) != 0) {
      found.push_back(static_cast<Bubble>(colour));
    }
  }
  return found;
}

FixedList<Cell, 6> Board::neighbours(Cell cell) const {
  const auto [row, column] = cell;
  const int left = is_short(row) ? column : column - 1;
  FixedList<Cell, 6> found;
  for (const Cell next : {Cell{row - 1, left}, Cell{row - 1, left + 1}, Cell{row, column - 1},
                          Cell{row, column + 1}, Cell{row + 1, left}, Cell{row + 1, left + 1}}) {
    if (contains(next)) {
      found.push_back(next);
    }
  }
  return found;
}

CellSet Board::around(const CellSet& cells) const {
  CellSet ring;
  for (int row = 0; row < max_rows; ++row) {
    const std::uint64_t above = row > 0 ? cells.rows[row - 1] : 0;
    const std::uint64_t below = row + 1 < max_rows ? cells.rows[row + 1] : 0;
    ring.rows[row] =
        (along(cells.rows[row]) | across(above | below, !is_short(row))) & first_cells(width(row));
  }
  return ring;
}

CellSet Board::flood(const CellSet& seeds, const CellSet& within) const {
  CellSet reached;
  CellSet offered = seeds;
  std::uint32_t rows_to_visit = 0;
  for (int row = 0; row < max_rows; ++row) {
    rows_to_visit |= seeds.rows[row] != 0 ? 1U << row : 0;
  }
  while (rows_to_visit != 0) {
    const int row = std::countr_zero(rows_to_visit);
    rows_to_visit &= rows_to_visit - 1;
    std::uint64_t& cells = reached.rows[row];
    for (std::uint64_t fresh = offered.rows[row] & within.rows[row]; fresh != 0;
         fresh = along(fresh) & within.rows[row] & ~cells) {
      cells |= fresh;
    }
    const std::uint64_t touched = across(cells, is_short(row));
    for (const int next : {row - 1, row + 1}) {
      if (next >= 0 && next < max_rows &&
          (touched & within.rows[next] & ~reached.rows[next]) != 0) {
        offered.rows[next] |= touched;
        rows_to_visit |= 1U << next;
      }
    }
  }
  return reached;
}

CellSet Board::loose() const {
  const CellSet all = filled();
  return all - flood(CellSet{{all.rows[0]}}, all);
}

Board Board::take(const CellSet& cells) {
  Board taken = *this;
  for (int row = 0; row < max_rows; ++row) {
    taken.rows[row] &= cells.rows[row] * 15;
    rows[row] ^= taken.rows[row];
  }
  return taken;
}

void Board::push_row() {
  std::copy_backward(rows.begin(), rows.end() - 1, rows.end());
  rows[0] = 0;
  shifted = !shifted;
}

bool Board::well_formed() const {
  if (columns < narrow_columns || columns > wide_columns || depth < narrow_depth ||
      depth > wide_depth || lowered < 0 || lowered > depth) {
    return false;
  }
  for (int row = 0; row < max_rows; ++row) {
    const bool unknown_bubble = (rows[row] >> 3 & rows[row] >> 2 & every_cell) != 0;  // 12 and up
    if (unknown_bubble || rows[row] >> (4 * width(row)) != 0) {
      return false;
    }
  }
  return true;
}

std::vector<std::string> Board::text_rows() const {
  std::vector<std::string> lines(height());
  each_cell(height(), [&](Cell cell) { lines[cell.row] += symbol(at(cell)); });
  return lines;
}

}  // namespace orbcade::bubbles
