// What a player can see as a pair enters, copied so that a bot can think about it on any thread.
#pragma once

#include "common/games/blobs/bot/routes.hpp"
#include "common/games/blobs/bot/skill.hpp"

namespace orbcade::blobs {

using PairsInView = FixedList<Pair, 4>;

struct Side {
  Field field;
  PairsInView pairs;  // the one in hand first
  int target_points = 1;
  int credit = 0;  // points in hand towards the next attack, an all clear's included

  int attack_of(const Chain& chain) const {
    return chain.links > 0 ? (chain.score + credit) / target_points : 0;
  }
};

struct Situation {
  Side own;
  Routes routes;
  int colours = 4;
  // The garbage on its way, with what running chains have yet to send, less the board's own.
  // It is negative while the board is ahead.
  int threat = 0;
  int ticks_to_threat = 0;
  std::optional<int> pairs_left;  // before a chain is no more use
  // The opponent with the most blobs, as their board will be once their chain has run.
  std::optional<Side> rival;
};

// The seat's board is entering or steering a pair, and its first key comes in `wait` ticks.
Situation observe(const State& state, Seat seat, const Skill& skill, int wait);

// The time that a bot takes over a pair, on a half-full board.
int ticks_per_pair(const Skill& skill);

}  // namespace orbcade::blobs
