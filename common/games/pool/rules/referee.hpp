// The verdict on one shot.
#pragma once

#include <string_view>

#include "common/games/pool/rules/physics/simulation.hpp"

namespace orbcade::pool {

enum class Style : std::uint8_t { casual, tournament, practice, nine_ball, clearance };
enum class Group : std::uint8_t { open, solids, stripes };

enum class Verdict : std::uint8_t {
  go_again,
  next_player,
  scratch,
  foul,
  scratch_on_eight,
  premature_eight,
  foul_on_eight,
  win,
  third_foul,  // in a row, which loses a rack of 9-ball
};

// Why a shot had its verdict, where the verdict alone does not say.
enum class Cause : std::uint8_t {
  none,
  no_hit,
  wrong_ball_first,
  no_rail,
  stayed_in_kitchen,
  wrong_pocket,  // the eight dropped, but not as called
  missed_call,   // something dropped, but not what was called
  safety,
  only_theirs,  // only the opponent's balls dropped
  weak_break,
  eight_on_break,
  out_of_time,
  stalemate,
  drill_not_potted,
  drill_wrong_route,
  drill_out_of_position,
  off_table,
  push_out,
};

std::string_view name(Style style);
std::string_view name(Group group);
std::string_view name(Verdict verdict);
std::string_view name(Cause cause);

constexpr Group opposite(Group group) {
  return group == Group::open ? group : group == Group::solids ? Group::stripes : Group::solids;
}
constexpr BallSet balls_of(Group group) {
  return group == Group::solids    ? solid_balls
         : group == Group::stripes ? striped_balls
                                   : solid_balls | striped_balls;
}
constexpr bool loses_rack(Verdict verdict) {
  return verdict >= Verdict::scratch_on_eight && verdict != Verdict::win;
}
constexpr bool is_foul(Verdict verdict) {
  return verdict == Verdict::scratch || verdict == Verdict::foul ||
         verdict == Verdict::scratch_on_eight || verdict == Verdict::foul_on_eight ||
         verdict == Verdict::third_foul;
}
constexpr bool is_solo(Style style) {
  return style == Style::practice || style == Style::clearance;
}
constexpr bool follows_wpa(Style style) {
  return style == Style::tournament || style == Style::nine_ball;
}
// The ball that wins a rack, and that comes back if it goes down too soon.
constexpr int money_ball(Style style) {
  return style == Style::nine_ball ? the_nine : eight_ball;
}

// What the striker announces in a tournament. In 9-ball a safety is a push-out.
struct Call {
  std::uint8_t ball = cue_ball;  // the cue ball's number for no call
  std::uint8_t pocket = 0;
  bool safety = false;

  bool operator==(const Call&) const = default;
  void fields(auto& visit) const {
    visit("ball", ball);
    visit("pocket", pocket);
    visit("safety", safety);
  }
};

// How things stand for the striker before a shot.
struct Situation {
  Style style = Style::casual;
  Group group = Group::open;
  BallSet balls = 0;
  bool breaking = false;
  bool from_kitchen = false;  // ball in hand behind the head string
  bool may_push = false;      // the shot after a legal break in 9-ball
  int fouls = 0;              // the striker's, in a row

  bool needs_call() const { return style == Style::tournament && !breaking; }
};

inline constexpr int fouls_to_lose = 3;

struct Ruling {
  Verdict verdict = Verdict::next_player;
  Cause cause = Cause::none;
  Group group = Group::open;  // the striker's, after the shot
};

// The balls that the cue ball may hit first.
BallSet targets(const Situation& situation);

Ruling judge(const Situation& situation, const Call& call, const Facts& facts);

}  // namespace orbcade::pool
