// What a player sees by looking at a table: which balls go where, and how likely each pot is.
#pragma once

#include "common/core/fixed_list.hpp"
#include "common/games/pool/rules/referee.hpp"

namespace orbcade::pool {

// A ball's straight way into a pocket.
struct Opening {
  int ball = 0;
  int pocket = 0;
  Vec2 direction;
  Vec2 ghost;  // where the cue ball must be as it hits
  double distance = 0;
  double tolerance = 0;  // radians either way that still drop
  double odds = 0;       // filled in by chances()
};

using Openings = FixedList<Opening, (ball_count - 1) * pocket_count>;

// The point of a pocket to send a ball at.
Vec2 heart_of(const Pocket& pocket);

// Whether a ball can travel between two places without touching any of `obstacles`.
bool way_is_clear(const Table& table, BallSet obstacles, Vec2 from, Vec2 to);

// The open ways of `balls`, likeliest first, for a player whose aim has the standard deviation
// `aim_error` in degrees. With ball in hand, the cue ball's present place does not count.
Openings chances(const Table& table, BallSet balls, bool in_hand, double aim_error);

// From 0 to 1: how good the table is for the player about to shoot. It weighs the next pot, the
// choice of others, and the balls that have no way into any pocket.
double prospects(const Table& table, const Situation& situation, bool in_hand, double aim_error);

}  // namespace orbcade::pool
