#include "common/games/pool/rules/physics/table.hpp"

#include <algorithm>

namespace orbcade::pool {
namespace {

constexpr double rack_gap = 6e-5;     // between neighbours, before the jitter
constexpr double rack_jitter = 2e-5;  // each way on each axis, so a gap never closes
constexpr double spotting_gap = 1e-4;

// In rows of these lengths, with the first ball on the foot spot.
Table in_rows(Random& random, const Table& like, const int* order, std::array<int, 5> rows) {
  constexpr double pitch = ball_diameter + rack_gap;
  constexpr double row_pitch = pitch * 0.86602540378443865;
  Table table = like.emptied();
  table.put(cue_ball, table.bed().head_spot());
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < rows[row]; ++column) {
      const Vec2 jitter{2 * random.unit() - 1, 2 * random.unit() - 1};
      const Vec2 offset{row * row_pitch, (column - (rows[row] - 1) / 2.0) * pitch};
      table.put(*order++, table.bed().foot_spot() + offset + jitter * rack_jitter);
    }
  }
  return table;
}

}  // namespace

std::optional<int> ball_in_the_way(const Table& table, int ball, Vec2 place, double tolerance) {
  const double least = ball_diameter - tolerance;
  for (const int other : Each(table.balls & ~only(ball))) {
    if (squared(table.at[other] - place) < least * least) {
      return other;
    }
  }
  return std::nullopt;
}

bool is_possible(const Table& table, double tolerance) {
  for (const int ball : Each(table.balls)) {
    if (!table.bed().holds(table.at[ball], tolerance) ||
        ball_in_the_way(table, ball, table.at[ball], tolerance)) {
      return false;
    }
  }
  return true;
}

void spot(Table& table, int ball, Vec2 from, double toward_x) {
  // Fifteen balls cannot fill the string, so one of the two directions has room.
  for (const double direction : {toward_x, -toward_x}) {
    Vec2 place = from;
    while (const std::optional<int> other = ball_in_the_way(table, ball, place, 0)) {
      const double aside = table.at[*other].y - place.y;
      const double reach = std::sqrt(ball_diameter * ball_diameter - aside * aside);
      place.x = table.at[*other].x + direction * (reach + spotting_gap);
    }
    if (table.bed().holds(place, 0)) {
      table.put(ball, place);
      return;
    }
  }
}

Table racked(Random& random, const Table& like) {
  // Places count from the apex, row by row: 4 is the middle, 10 and 14 are the back corners.
  std::array order{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  random.shuffle(order);
  std::swap(order[4], *std::find(order.begin(), order.end(), eight_ball));
  const auto striped = [](int ball) { return has(striped_balls, ball); };
  while (striped(order[10]) == striped(order[14])) {
    const int other = random.below(14);
    if (other != 4 && other != 10) {
      std::swap(order[14], order[other]);
    }
  }
  return in_rows(random, like, order.data(), {1, 2, 3, 4, 5});
}

Table racked_for_nine(Random& random, const Table& like) {
  std::array order{1, 2, 3, 4, 5, 6, 7, 8, 9};
  random.shuffle(order);
  std::swap(order[0], *std::find(order.begin(), order.end(), 1));
  std::swap(order[4], *std::find(order.begin(), order.end(), the_nine));
  return in_rows(random, like, order.data(), {1, 2, 3, 2, 1});
}

}  // namespace orbcade::pool
