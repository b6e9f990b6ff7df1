#include "common/games/pool/rules/drills.hpp"

namespace orbcade::pool {
namespace {

constexpr std::array<Drill, drill_count> all_drills{{
    {"Straight in",
     "Line the guide up with the pocket and strike the centre softly.",
     {{1.74, 0.47}, {2.24, 0.97}},
     3},
    {"The cut",
     "Aim the ghost ball, not the cue ball, at the pocket.",
     {{1.40, 0.72}, {2.20, 0.95}},
     3},
    {"Stop shot",
     "Strike a little below centre, firmly: a sliding ball stops dead.",
     {{1.27, 0.40}, {1.27, 0.90}},
     4,
     Route::any,
     {1.27, 0.843},
     0.07},
    {"Long stop",
     "Backspin wears off with distance, so strike lower or harder.",
     {{1.42, 0.15}, {2.17, 0.90}},
     3,
     Route::any,
     {2.13, 0.86},
     0.09},
    {"Follow",
     "Strike above centre, and the cue ball rolls on after the hit.",
     {{1.54, 0.27}, {1.89, 0.62}},
     3,
     Route::any,
     {2.22, 0.95},
     0.13},
    {"Draw shot",
     "Strike well below centre, and the cue ball comes back.",
     {{1.94, 0.67}, {2.19, 0.92}},
     3,
     Route::any,
     {1.70, 0.43},
     0.17},
    {"Tangent line",
     "A sliding cue ball leaves at a right angle to the ball it hits.",
     {{0.95, 0.58}, {1.27, 0.98}},
     4,
     Route::any,
     {1.85, 0.93},
     0.17},
    {"Off the rail",
     "Pot the 1 with follow, and let the cushion bring you out for the 2.",
     {{2.12, 0.545}, {2.28, 0.20}, {2.33, 1.10}},
     2,
     Route::cue_rail,
     {1.98, 0.88},
     0.2},
    {"Side spin",
     "Side spin bends the rebound. Use right to come back down the table.",
     {{2.10, 0.72}, {2.34, 0.15}, {0.45, 1.02}},
     2,
     Route::cue_rail,
     {1.30, 0.77},
     0.25},
    {"Bank",
     "Send the 1 off the far cushion, back into the near side pocket.",
     {{0.86, 0.42}, {0.97, 0.90}},
     1,
     Route::bank},
    {"Kick",
     "The 2 is in the way: aim at the mirror image of the 1 beyond the far cushion.",
     {{1.20, 0.20}, {2.45, 0.09}, {1.80, 0.15}},
     2,
     Route::kick},
    {"Swerve",
     "Raise the cue, add right side, and aim left: the ball curves back.",
     {{1.50, 0.76}, {2.45, 1.18}, {1.98, 0.95}},
     3,
     Route::no_rail},
}};

bool follows_route(Route route, const Facts& facts) {
  switch (route) {
    case Route::bank:
      return has(facts.banked, drill_ball);
    case Route::kick:
      return facts.kicked;
    case Route::no_rail:
      return !facts.kicked;
    case Route::cue_rail:
      return has(facts.banked, cue_ball);
    case Route::any:
      break;
  }
  return true;
}

}  // namespace

const Drill& drill_numbered(int number) {
  return all_drills.at(number - 1);
}

Table layout_of(const Drill& drill, int version) {
  Table table{.version = static_cast<std::uint8_t>(version)};
  for (std::size_t ball = 0; ball < drill.balls.size(); ++ball) {
    table.put(static_cast<int>(ball), drill.balls[ball]);
  }
  return table;
}

Ruling judge_drill(const Drill& drill, const Facts& facts, const Table& rest) {
  if (facts.off_table != 0) {
    return {Verdict::foul, Cause::off_table};
  }
  if (!has(rest.balls, cue_ball)) {
    return {Verdict::scratch};
  }
  if (facts.first_hit != drill_ball) {
    return {Verdict::foul, facts.first_hit == cue_ball ? Cause::no_hit : Cause::wrong_ball_first};
  }
  const Pot wanted{drill_ball, static_cast<std::uint8_t>(drill.pocket)};
  if (std::find(facts.pots.begin(), facts.pots.end(), wanted) == facts.pots.end()) {
    return {Verdict::next_player, Cause::drill_not_potted};
  }
  if (!follows_route(drill.route, facts)) {
    return {Verdict::next_player, Cause::drill_wrong_route};
  }
  if (drill.zone_radius > 0 && length(rest.at[cue_ball] - drill.zone) > drill.zone_radius) {
    return {Verdict::next_player, Cause::drill_out_of_position};
  }
  return {Verdict::win};
}

}  // namespace orbcade::pool
