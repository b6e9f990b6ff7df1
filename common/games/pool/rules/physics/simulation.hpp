// One shot, from the strike until the balls rest, event by event.
#pragma once

#include <vector>

#include "common/core/fixed_list.hpp"
#include "common/games/pool/rules/physics/impacts.hpp"

namespace orbcade::pool {

// A guard, far above what any shot has been seen to need: here the balls would be stopped.
inline constexpr int max_shot_events = 100'000;

struct Pot {
  std::uint8_t ball = 0;
  std::uint8_t pocket = 0;

  bool operator==(const Pot&) const = default;
  void fields(auto& visit) const {
    visit("ball", ball);
    visit("pocket", pocket);
  }
};

// What a referee sees of a shot.
struct Facts {
  std::uint8_t first_hit = cue_ball;  // the cue ball's own number if it hit nothing
  FixedList<Pot, ball_count> pots;    // in the order that they dropped
  // Balls that reached a cushion or jaw after the first hit. One that was frozen to a cushion
  // must leave it first.
  BallSet railed = 0;
  BallSet banked = 0;         // those of them that met a cushion proper, not just a jaw
  bool kicked = false;        // the cue ball met a cushion before its first hit
  bool left_kitchen = false;  // it or the ball it hit was past the head string by then
  BallSet off_table = 0;

  constexpr BallSet potted() const {
    BallSet balls = 0;
    for (const Pot& pot : pots) {
      balls |= only(pot.ball);
    }
    return balls;
  }
  constexpr BallSet gone() const { return potted() | off_table; }
  void fields(auto& visit) const {
    visit("first_hit", first_hit);
    visit("pots", pots);
    visit("railed", railed);
    visit("banked", banked);
    visit("kicked", kicked);
    visit("left_kitchen", left_kitchen);
    if (off_table != 0) {  // so that the hashes of version 1 stay
      visit("off_table", off_table);
    }
  }
};

struct Shot {
  Table rest;
  Facts facts;
  double rolling_seconds = 0;  // until no ball moves
  double seconds = 0;          // until none spins on the spot either
  int events = 0;              // impacts, drops and changes of phase
};

enum class Contact : std::uint8_t { ball, cushion, pocket, slate, off_table };

struct Impact {
  double time = 0;
  Contact contact = Contact::ball;
  int ball = 0;
  int other = 0;  // the second ball, or the pocket
  double speed = 0;
};

// All that happened in a shot, to draw it or to check it.
struct Trace {
  // Each ball's motions in order, from time 0. One lasts until the next starts.
  std::array<std::vector<Motion>, ball_count> motions;
  std::array<double, ball_count> dropped{};  // or left the table; `forever` if it stays
  std::vector<Impact> impacts;

  // For a ball that was on the table. Once it has dropped, as it was at that moment.
  Body body_at(int ball, double time) const;
};

// The table must be possible, and have a cue ball. Allocates only for a trace.
Shot simulate(const Table& table, const Cue& cue, Trace* trace = nullptr);

// The cue ball and the first ball that it hits, as they part.
struct FirstHit {
  int ball = 0;
  Body cue;
  Body object;
};

std::optional<FirstHit> first_hit(const Table& table, const Cue& cue);

}  // namespace orbcade::pool
