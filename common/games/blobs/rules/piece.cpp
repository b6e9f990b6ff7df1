#include "common/games/blobs/rules/piece.hpp"

#include <algorithm>

namespace orbcade::blobs {
namespace {

bool is_free(int x, int y, Bits blocked) {
  return x >= 0 && x < columns && y >= 0 && y <= rows && !blocked.has(x, y);
}

Facing turned(Facing facing, int quarters) {
  return static_cast<Facing>((static_cast<int>(facing) + quarters) & 3);
}

bool move_if_it_fits(Piece& piece, Piece moved, Bits blocked) {
  if (!fits(moved, blocked)) {
    return false;
  }
  moved.wedged = false;
  piece = moved;
  return true;
}

}  // namespace

Bits obstacles(const Field& field, const Attic& attic) {
  Bits blocked = field.occupied();
  for (int x = 0; x < columns; ++x) {
    if (attic[x] != Cell::empty) {
      blocked |= Bits::at(x, rows);
    }
  }
  return blocked;
}

bool fits(const Piece& piece, Bits blocked) {
  return piece.row() < rows && is_free(piece.column, piece.row(), blocked) &&
         is_free(piece.column + across(piece.facing), piece.row() + upward(piece.facing), blocked);
}

void shift(Piece& piece, int direction, Bits blocked) {
  Piece moved = piece;
  moved.column += direction;
  move_if_it_fits(piece, moved, blocked);
}

void turn(Piece& piece, int direction, Bits blocked) {
  Piece moved = piece;
  moved.facing = turned(piece.facing, direction);
  if (move_if_it_fits(piece, moved, blocked) || moved.facing == Facing::up) {
    return;
  }
  if (moved.facing == Facing::down) {
    moved.height = (piece.row() + 1) * steps_per_cell;
    ++moved.floor_kicks;
    move_if_it_fits(piece, moved, blocked);
    return;
  }
  moved.column -= across(moved.facing);
  if (move_if_it_fits(piece, moved, blocked)) {
    return;
  }
  if (!piece.wedged) {
    piece.wedged = true;
    return;
  }
  Piece flipped = piece;
  flipped.facing = turned(piece.facing, 2);
  flipped.height += upward(piece.facing) * steps_per_cell;
  move_if_it_fits(piece, flipped, blocked);
}

int resting_height(const Piece& piece, const Field& field) {
  const int under_partner = field.height(piece.column + across(piece.facing));
  return std::max(field.height(piece.column), under_partner - upward(piece.facing)) *
         steps_per_cell;
}

}  // namespace orbcade::blobs
