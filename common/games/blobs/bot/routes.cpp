#include "common/games/blobs/bot/routes.hpp"

namespace orbcade::blobs {
namespace {

struct Waypoint {
  Piece piece;
  std::optional<Key> first_key;
};

Piece after_key(Piece piece, Key key, Bits blocked) {
  if (key == Key::left || key == Key::right) {
    shift(piece, key == Key::left ? -1 : 1, blocked);
  } else {
    turn(piece, key == Key::clockwise ? 1 : -1, blocked);
  }
  return piece;
}

void let_fall(Piece& piece, const Field& field, int fall_speed, int ticks) {
  const int room = piece.height - resting_height(piece, field);
  piece.height -= std::min(room, fall_speed * ticks);
  if (fall_speed > 0) {
    piece.rest_ticks += std::max(ticks - room / fall_speed, 0);
  }
}

}  // namespace

Routes find_routes(const Piece& start, const Field& field, const Attic& attic, int fall_speed,
                   int key_gap) {
  const Bits blocked = obstacles(field, attic);
  FixedList<Waypoint, 128> open;
  Routes routes;
  // A pose is worth another visit only higher up, which a kick can bring about.
  std::array<std::array<std::array<int, 2>, 4>, columns> rows_reached{};
  const auto visit = [&](const Piece& piece, std::optional<Key> first_key) {
    auto& reached = rows_reached[piece.column][static_cast<std::size_t>(piece.facing)];
    if (reached[0] == 0 && reached[1] == 0) {
      routes.push_back({piece.placement(), first_key});
    }
    int& row_count = reached[piece.wedged ? 1 : 0];
    if (piece.row() >= row_count && !open.full()) {
      open.push_back({piece, first_key});
    }
    row_count = std::max(row_count, piece.row() + 1);
  };

  visit(start, std::nullopt);
  for (std::size_t next = 0; next < open.size(); ++next) {
    Waypoint from = open[next];
    if (from.first_key) {
      let_fall(from.piece, field, fall_speed, key_gap);
    }
    if (from.piece.rest_ticks >= lock_delay_ticks || from.piece.floor_kicks >= max_floor_kicks) {
      continue;
    }
    for (const Key key : {Key::left, Key::right, Key::clockwise, Key::anticlockwise}) {
      visit(after_key(from.piece, key, blocked), from.first_key.value_or(key));
    }
  }
  return routes;
}

}  // namespace orbcade::blobs
