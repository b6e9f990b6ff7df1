// What sets the bot levels apart: how far they look, what they wait for, and how fast they press.
#pragma once

#include "common/games/blobs/bot/search.hpp"
#include "common/sim/bot.hpp"

namespace orbcade::blobs {

struct Skill {
  Budget budget;
  int fire_links = 1;     // it fires a chain as soon as it has one this long
  int reaction = 0;       // ticks from a pair's entry to the first key
  int key_gap = 1;        // ticks between keys
  bool counters = false;  // it times its chain against incoming garbage
  bool presses = false;   // it reads the opponent's board, to harass and to finish
  bool at_random = false;
  int blunders = 0;        // of a hundred pairs, how many it puts anywhere
  int crowded_cells = 58;  // on a fuller board, ever shorter chains will do
  Weights weights;
};

Skill skill_at(int level, bool in_drill, BotStyle style = BotStyle::usual);

}  // namespace orbcade::blobs
