#include "common/games/blobs/bot/skill.hpp"

#include <algorithm>

#include "common/sim/bot.hpp"

namespace orbcade::blobs {
namespace {

constexpr std::array<Skill, max_bot_level + 1> skills{{
    {.reaction = 20, .key_gap = 12, .at_random = true},
    {.budget = {1, 1, 1}, .fire_links = 1, .reaction = 40, .key_gap = 18},
    {.budget = {1, 2, 4}, .fire_links = 3, .reaction = 28, .key_gap = 14},
    {.budget = {1, 4, 6}, .fire_links = 5, .reaction = 18, .key_gap = 11},
    {.budget = {2, 6, 8}, .fire_links = 7, .reaction = 12, .key_gap = 9, .counters = true},
    {.budget = {3, 8, 14},
     .fire_links = 10,
     .reaction = 2,
     .key_gap = 5,
     .counters = true,
     .presses = true},
}};

// With no opponent to hurry it, the top level looks much further, and fires only when no longer
// chain is in sight.
constexpr Budget top_drill_budget{6, 11, 44};
constexpr int longest_possible_chain = columns * rows / 4;

}  // namespace

Skill skill_at(int level, bool in_drill, BotStyle style) {
  Skill skill = skills.at(level);
  if (in_drill && level == max_bot_level) {
    skill.budget = top_drill_budget;
    skill.fire_links = longest_possible_chain;
    skill.weights.split = 0;
  }
  if (style == BotStyle::dreamy) {
    skill.blunders = 60;
  } else if (style == BotStyle::safe) {
    skill.crowded_cells = 16;
    skill.counters = true;
  } else if (style == BotStyle::harassing) {
    skill.fire_links = 2;
    skill.reaction /= 2;
  } else if (style == BotStyle::bold) {
    skill.fire_links += 4;
    skill.key_gap = std::min(skill.key_gap, 7);
    skill.budget = skills.back().budget;
  }
  return skill;
}

}  // namespace orbcade::blobs
