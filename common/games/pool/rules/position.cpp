#include "common/games/pool/rules/position.hpp"

#include <fmt/core.h>

#include <charconv>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/games/pool/rules/inputs.hpp"

namespace orbcade::pool {

std::string position_text(Table table) {
  if (!has(table.balls, cue_ball)) {
    spot(table, cue_ball, table.bed().head_spot(), -1);
  }
  std::string text = std::to_string(table.feet);
  for (const int ball : Each(table.balls)) {
    const Vec2 place = table.at[ball] * place_units;
    text += fmt::format("b{}x{}y{}", ball, std::lround(place.x), std::lround(place.y));
  }
  return text + "z";
}

Table parse_position(std::string_view text) {
  const std::string word = ascii_lower(trimmed(text));
  if (!word.ends_with('z')) {
    throw BadInput("the position does not end in z; was it cut off?");
  }
  const char* next = word.data();
  const auto number_after = [&](std::string_view mark) {
    int value = 0;
    const auto [end, error] = std::from_chars(next + mark.size(), &word.back() + 1, value);
    if (!std::string_view(next).starts_with(mark) || error != std::errc{}) {
      throw BadInput("the position cannot be read from character {} on", next - word.data() + 1);
    }
    next = end;
    return value;
  };
  const int feet = number_after("");
  if (feet < fewest_feet || feet > most_feet) {
    throw BadInput("a table has 7, 8 or 9 feet, not {}", feet);
  }
  Table table{.feet = static_cast<std::uint8_t>(feet)};
  while (next != &word.back()) {
    const int ball = number_after("b");
    const Vec2 place{static_cast<double>(number_after("x")) / place_units,
                     static_cast<double>(number_after("y")) / place_units};
    if (ball < 0 || ball >= ball_count || has(table.balls, ball)) {
      throw BadInput("the position has one ball too many: number {}", ball);
    }
    if (!table.bed().holds(place) || ball_in_the_way(table, ball, place)) {
      throw BadInput("the position has ball {} off the cloth, or on another ball", ball);
    }
    table.put(ball, place);
  }
  if (!has(table.balls, cue_ball)) {
    throw BadInput("the position has no cue ball");
  }
  return table;
}

}  // namespace orbcade::pool
