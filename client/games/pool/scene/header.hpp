// The strip above the table: the players, their clocks and trays; in practice, the drills.
#pragma once

#include "client/games/pool/scene/commentary.hpp"
#include "client/games/pool/scene/show.hpp"

namespace orbcade::client::pool {

class Header {
 public:
  void draw(const Stage& stage, const Show& show, Striker& striker, const Names& names);

 private:
  using Tray = FixedList<int, rules::ball_count>;

  void draw_plate(const Stage& stage, const Show& show, Seat seat, const std::string& name);
  void roll_in(const Stage& stage, const Show& show, int ball, Vec2 slot, float from_x);

  std::array<float, 2> spotlight_{};
  // From 0 to 1 as a ball rolls to its place in a tray.
  std::array<float, rules::ball_count> arrival_{};
  BallLooks looks_;
};

// The key under which the profile remembers that a drill was passed.
std::string drill_key(int drill);

}  // namespace orbcade::client::pool
