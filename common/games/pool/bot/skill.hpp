// What separates the bot levels: how true they strike, and how much they search.
#pragma once

#include "common/games/pool/rules/physics/impacts.hpp"
#include "common/sim/bot.hpp"

namespace orbcade::pool {

struct Skill {
  // Standard deviations of the stroke as it is really played.
  double aim_error = 0;    // degrees
  double speed_error = 0;  // a share of the speed
  double tip_error = 0;    // ball radii, each way

  // Budgets, in simulated shots.
  int pots = 0;    // ways to play the direct pots
  int probes = 0;  // banks, kicks, combinations and safeties, when no pot is good
  int breaks = 0;
  int finalists = 0;  // shots that are tried again with the level's error, in halving rounds

  double spin = 0;      // the largest tip offset that it uses
  double position = 0;  // from 0 to 1: how much it cares where the balls come to rest

  // Tastes, in the planner's measure of worth.
  double caution = 0;  // for leaving the opponent nothing
  double force = 0;    // for each m/s of a stroke
  double flair = 0;    // for a pot off a cushion or another ball
};

// Level 0 is random play, and uses none of this.
inline constexpr std::array<Skill, 6> skills{{
    {},
    {1.00, 0.12, 0.04, 12, 24, 1, 8, 0.0, 0.0},
    {0.55, 0.09, 0.03, 24, 60, 2, 8, 0.2, 0.3},
    {0.33, 0.06, 0.02, 50, 150, 8, 8, 0.35, 0.7},
    {0.20, 0.045, 0.015, 160, 400, 24, 16, 0.45, 1.0},
    {0.10, 0.03, 0.01, 1000, 1600, 256, 64, 0.48, 1.0},
}};

constexpr Skill skill_of(int level, BotStyle style) {
  Skill skill = skills.at(level);
  if (style == BotStyle::dreamy) {
    skill.aim_error *= 2;
    skill.speed_error *= 1.5;
  } else if (style == BotStyle::safe) {
    skill.caution = 0.35;
    skill.position = 1;
    skill.probes *= 2;
  } else if (style == BotStyle::harassing) {
    skill.force = 0.05;
  } else if (style == BotStyle::bold) {
    skill.flair = 0.35;
    skill.probes *= 2;
  }
  return skill;
}

// A stroke's departure from what was meant, in standard deviations.
struct Slip {
  double aim = 0;
  double speed = 0;
  double side = 0;
  double height = 0;
};

inline Slip random_slip(Random& random) {
  return {random.normal(), random.normal(), random.normal(), random.normal()};
}

constexpr Cue slipped(const Cue& meant, const Skill& skill, const Slip& by) {
  return {meant.speed * (1 + by.speed * skill.speed_error), meant.aim + by.aim * skill.aim_error,
          meant.side + by.side * skill.tip_error, meant.height + by.height * skill.tip_error,
          meant.elevation};
}

}  // namespace orbcade::pool
