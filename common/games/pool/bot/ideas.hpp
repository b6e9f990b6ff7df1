// The shots that a bot thinks of, before it tries them.
#pragma once

#include "common/games/pool/bot/chances.hpp"
#include "common/games/pool/bot/skill.hpp"
#include "common/games/pool/rules/state.hpp"

namespace orbcade::pool {

struct Plan {
  Vec2 place;  // of the cue ball
  Cue cue;
  Call call;
};

// Draws shots at random, each kind from where good ones are to be found.
class Ideas {
 public:
  Ideas(const State& state, const Skill& skill, Random& random);

  // A direct pot, with some speed and spin. Nothing if the cue ball cannot be put in place.
  std::optional<Plan> pot(const Opening& opening);
  // The same pot with a little more or less of everything.
  Plan variation(const Plan& plan, const Opening* opening);
  // A bank, kick, swerve, jump or plain hit on one of `balls`, whatever may come of it.
  Plan probe(BallSet balls);
  Plan break_off();
  // A gentle roll to anywhere.
  Plan push_out();
  // Any legal stroke at all.
  Plan wild();

 private:
  double within(double low, double high) { return low + (high - low) * random_.unit(); }
  double speed_between(double low, double high);
  void add_spin(Cue& cue);
  int one_of(BallSet balls);
  Vec2 mirrored(Vec2 place);
  bool may_place(Vec2 place) const;
  Vec2 some_place();
  void true_aim(Plan& plan, const Opening& opening) const;

  const State& state_;
  const Bed& bed_;
  const Skill& skill_;
  Random& random_;
  bool in_hand_;
};

}  // namespace orbcade::pool
