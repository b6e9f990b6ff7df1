#include "common/games/pool/rules/physics/table.hpp"

#include <algorithm>

namespace orbcade::pool {
namespace {

constexpr double rack_gap = 6e-5;     // between neighbours, before the jitter
constexpr double rack_jitter = 2e-5;  // each way on each axis, so a gap never closes
constexpr double spotting_gap = 1e-4;

bool hangs_in(const Pocket& pocket, Vec2 place, double tolerance) {
  const Vec2 from_mouth = place - pocket.mouth;
  const double depth = dot(from_mouth, pocket.axis);
  const double half_mouth = (pocket.side ? side_mouth : corner_mouth) / 2;
  if (depth < -ball_diameter || depth > dot(pocket.hole - pocket.mouth, pocket.axis) ||
      std::fabs(cross(from_mouth, pocket.axis)) > half_mouth ||
      length(place - pocket.hole) < pocket.hole_radius - tolerance) {
    return false;
  }
  return std::all_of(pocket.jaws.begin(), pocket.jaws.end(), [&](const Jaw& jaw) {
    const Vec2 offset = place - jaw.point;
    const double clearance = dot(offset, jaw.along) > 0 ? dot(offset, jaw.facing) : length(offset);
    return clearance >= ball_radius - tolerance;
  });
}

}  // namespace

bool on_cloth(Vec2 place, double tolerance) {
  const double margin = ball_radius - tolerance;
  const bool past_short_rail = place.x < margin || place.x > table_length - margin;
  const bool past_long_rail = place.y < margin || place.y > table_width - margin;
  if (!std::isfinite(place.x + place.y) || (past_short_rail && beside_cushion(place, false)) ||
      (past_long_rail && beside_cushion(place, true))) {
    return false;
  }
  if (!past_short_rail && !past_long_rail) {
    return true;
  }
  return std::any_of(pockets.begin(), pockets.end(),
                     [&](const Pocket& pocket) { return hangs_in(pocket, place, tolerance); });
}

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
    if (!on_cloth(table.at[ball], tolerance) ||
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
    if (on_cloth(place, 0)) {
      table.put(ball, place);
      return;
    }
  }
}

Table racked(Random& random) {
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

  constexpr double pitch = ball_diameter + rack_gap;
  constexpr double row_pitch = pitch * 0.86602540378443865;
  Table table;
  table.put(cue_ball, head_spot);
  std::size_t next = 0;
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column <= row; ++column) {
      const Vec2 jitter{2 * random.unit() - 1, 2 * random.unit() - 1};
      const Vec2 offset{row * row_pitch, (column - row / 2.0) * pitch};
      table.put(order[next++], foot_spot + offset + jitter * rack_jitter);
    }
  }
  return table;
}

}  // namespace orbcade::pool
