// Choosing a shot: which cells can be reached, and what each is worth.
#pragma once

#include <vector>

#include "common/core/random.hpp"
#include "common/games/bubbles/rules/state.hpp"
#include "common/sim/bot.hpp"

namespace orbcade::bubbles {

// How well and how fast a bot plays.
struct Skill {
  int think_ticks = 0;
  int aim_error = 0;   // at most, in tenths of a degree
  int whim = 0;        // chance in a shot's value, so that equal bots do not mirror each other
  int bounces = 0;     // the most that it plans for
  bool swaps = false;  // it weighs the next bubble too
  bool reads_board = false;  // it values what a shot cuts loose and leaves behind, not just the set
  int follow_ups = 0;        // of its best shots, how many it follows with a second
  int wariness = 0;          // it takes the line to be this many rows nearer
  int greed = 0;             // it holds out for an attack of this many bubbles
};

// `level` is from 0, which fires at random, to 5.
Skill skill_of(int level, BotStyle style = BotStyle::usual);

struct Move {
  int angle = 0;
  bool swap = false;
};

// All that a choice depends on.
struct Position {
  Board board;
  std::array<Bubble, 3> queue{};
  bool attacking = false;  // what falls goes to an opponent
  int rows_coming = 0;     // how much lower the board is about to be
};

Position position_of(const State& state, Seat seat);
Move choose_move(const Position& position, const Skill& skill, Random& random);

}  // namespace orbcade::bubbles
