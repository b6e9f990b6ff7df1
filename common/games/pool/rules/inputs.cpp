#include "common/games/pool/rules/inputs.hpp"

namespace orbcade::pool {
namespace {

constexpr int top_speed = static_cast<int>(max_cue_speed * speed_units);
constexpr int top_offset = static_cast<int>(max_tip_offset * offset_units);
constexpr int top_elevation = static_cast<int>(max_elevation * elevation_units);
constexpr int top_x = 254'000;
constexpr int top_y = 127'000;

constexpr FixedList<ValueSpec, max_input_values> stroke_values{
    {"aim", 0, aim_units_per_turn - 1}, {"speed", min_stroke_speed, top_speed},
    {"side", -top_offset, top_offset},  {"height", -top_offset, top_offset},
    {"elevation", 0, top_elevation},    {"ball", 0, ball_count - 1},
    {"pocket", 0, pocket_count - 1},    {"safety", 0, 1}};
constexpr FixedList<ValueSpec, max_input_values> place_values{
    {"ball", 0, ball_count - 1}, {"x", 0, top_x}, {"y", 0, top_y}};

constexpr InputSpec stroke_spec{action::stroke, "stroke", stroke_values};
constexpr InputSpec place_spec{action::place, "place", place_values};
constexpr InputSpec aim_spec{action::aim, "aim", stroke_values, true};
constexpr InputSpec hold_spec{action::hold, "hold", place_values, true};

constexpr std::array<InputSpec, 7> match_specs(Option last_option) {
  return {stroke_spec,
          place_spec,
          aim_spec,
          hold_spec,
          InputSpec{action::hurry, "hurry"},
          InputSpec{action::choose, "choose", {{"option", 0, static_cast<int>(last_option)}}},
          InputSpec{action::extend, "extend"}};
}

constexpr std::array tournament_specs = match_specs(Option::make_them_break);
constexpr std::array nine_ball_specs = match_specs(Option::hand_back);
constexpr std::array practice_specs{
    stroke_spec,
    place_spec,
    aim_spec,
    hold_spec,
    InputSpec{action::undo, "undo"},
    InputSpec{action::retry, "retry"},
    InputSpec{action::set_up, "set_up", {{"drill", 0, drill_count}}},
    InputSpec{action::lift, "lift", {{"ball", 1, ball_count - 1}}},
    InputSpec{action::rack_nine, "rack_nine"},
};

int nearest(double value, int low, int high) {
  return static_cast<int>(std::floor(std::clamp<double>(value, low, high) + 0.5));
}

bool tip_grips(const Stroke& stroke) {
  return stroke.side * stroke.side + stroke.height * stroke.height <= top_offset * top_offset;
}

}  // namespace

std::span<const InputSpec> inputs_of(Style style) {
  switch (style) {
    case Style::casual:
      return std::span(tournament_specs).first(5);
    case Style::clearance:
      return std::span(tournament_specs).first(4);
    case Style::tournament:
      return tournament_specs;
    case Style::nine_ball:
      return nine_ball_specs;
    case Style::practice:
      break;
  }
  return practice_specs;
}

Stroke stroke_of(const Cue& cue, const Call& call) {
  const double aim = cue.aim - 360 * std::floor(cue.aim / 360);
  Stroke stroke{nearest(aim * aim_units_per_degree, 0, aim_units_per_turn) % aim_units_per_turn,
                nearest(cue.speed * speed_units, min_stroke_speed, top_speed),
                nearest(cue.side * offset_units, -top_offset, top_offset),
                nearest(cue.height * offset_units, -top_offset, top_offset),
                nearest(cue.elevation * elevation_units, 0, top_elevation),
                call};
  if (!tip_grips(stroke)) {
    const Vec2 tip = unit({cue.side, cue.height}) * top_offset;
    stroke.side = static_cast<int>(tip.x);
    stroke.height = static_cast<int>(tip.y);
  }
  return stroke;
}

Cue cue_of(const Stroke& stroke) {
  const auto ratio = [](double value, int units) { return value / units; };
  return {ratio(stroke.speed, speed_units), ratio(stroke.aim, aim_units_per_degree),
          ratio(stroke.side, offset_units), ratio(stroke.height, offset_units),
          ratio(stroke.elevation, elevation_units)};
}

bool is_playable(const Stroke& stroke) {
  return !check_ranges(stroke_spec, stroke_input(stroke)) && tip_grips(stroke);
}

Input stroke_input(const Stroke& stroke, std::uint8_t kind) {
  return {kind,
          {stroke.aim, stroke.speed, stroke.side, stroke.height, stroke.elevation, stroke.call.ball,
           stroke.call.pocket, stroke.call.safety ? 1 : 0}};
}

Stroke stroke_in(const Input& input) {
  const auto& [aim, speed, side, height, elevation, ball, pocket, safety] = input.values;
  const Call call{static_cast<std::uint8_t>(ball), static_cast<std::uint8_t>(pocket), safety != 0};
  return {aim, speed, side, height, elevation, call};
}

Input place_input(int ball, Vec2 place, std::uint8_t kind) {
  return {
      kind,
      {ball, nearest(place.x * place_units, 0, top_x), nearest(place.y * place_units, 0, top_y)}};
}

Vec2 place_in(const Input& input) {
  return {static_cast<double>(input.values[1]) / place_units,
          static_cast<double>(input.values[2]) / place_units};
}

Vec2 on_grid(Vec2 place) {
  return place_in(place_input(cue_ball, place));
}

}  // namespace orbcade::pool
