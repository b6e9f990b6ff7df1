// The pair that a player steers: how it shifts, turns, kicks and lands.
#pragma once

#include "common/games/blobs/rules/chains/field.hpp"

namespace orbcade::blobs {

// A pair enters here, and a round is lost when this cell is left filled.
inline constexpr int spawn_column = 2;
inline constexpr int spawn_row = visible_rows - 1;
// The pair's height is counted in these steps, so that it falls smoothly.
inline constexpr int steps_per_cell = 256;

struct Pair {
  Cell pivot = Cell::empty;
  Cell partner = Cell::empty;

  bool operator==(const Pair&) const = default;
  void fields(auto& visit) const {
    visit("pivot", pivot);
    visit("partner", partner);
  }
};

// Where the partner is, seen from the pivot; clockwise.
enum class Facing : std::uint8_t { up, right, down, left };

constexpr int across(Facing facing) {
  return facing == Facing::right ? 1 : facing == Facing::left ? -1 : 0;
}
constexpr int upward(Facing facing) {
  return facing == Facing::up ? 1 : facing == Facing::down ? -1 : 0;
}

// Where a pair is let go.
struct Placement {
  int column = spawn_column;
  Facing facing = Facing::up;

  bool operator==(const Placement&) const = default;
};

// The row above the hidden one. A blob left there stays for the round, and only gets in the way.
using Attic = std::array<Cell, columns>;

struct Piece {
  Pair pair;
  int column = spawn_column;
  int height = spawn_row * steps_per_cell;  // of the pivot, above the floor
  Facing facing = Facing::up;
  bool wedged = false;  // a turn has failed between two walls, so the next one flips the pair
  int floor_kicks = 0;
  int rest_ticks = 0;
  int hang_ticks = 0;  // left before it falls again, having slid or turned off a support

  int row() const { return height / steps_per_cell; }
  Placement placement() const { return {column, facing}; }

  void fields(auto& visit) const {
    visit("pair", pair);
    visit("column", column);
    visit("height", height);
    visit("facing", facing);
    visit("wedged", wedged);
    visit("floor_kicks", floor_kicks);
    visit("rest_ticks", rest_ticks);
    visit("hang_ticks", hang_ticks);
  }
};

// The cells that a pair cannot enter.
Bits obstacles(const Field& field, const Attic& attic);
bool fits(const Piece& piece, Bits blocked);

// `direction` is -1 for left or anticlockwise, and 1 for right or clockwise.
void shift(Piece& piece, int direction, Bits blocked);
void turn(Piece& piece, int direction, Bits blocked);

// The height at which either half first touches something.
int resting_height(const Piece& piece, const Field& field);

// Drops both halves. One that has no room beneath the attic is left out.
[[gnu::always_inline]] inline void place(Field& field, Pair pair, Placement where) {
  const int partner_column = where.column + across(where.facing);
  const bool partner_first = where.facing == Facing::down;
  field.stack(where.column, partner_first ? pair.partner : pair.pivot);
  field.stack(partner_column, partner_first ? pair.pivot : pair.partner);
}

}  // namespace orbcade::blobs
