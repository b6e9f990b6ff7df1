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
  void draw_line(const Stage& stage, const Show& show, Seat seat, const std::string& name,
                 Rect line);
  void draw_spares(const Stage& stage, const Show& show, const Striker& striker);
  void roll_in(const Stage& stage, const Show& show, BallLook rest, float from_x);

  std::array<float, 2> spotlight_{};
  // From 0 to 1 as a ball rolls to its place in a tray.
  std::array<float, rules::ball_count> arrival_{};
  BallLooks looks_;
};

// True if it was pressed, and has set the drill up.
bool drill_button(const Stage& stage, const rules::State& state, Striker& striker, int drill,
                  const Rect& cell, float radius);

// The key under which the profile remembers that a drill was passed.
std::string drill_key(int drill);

}  // namespace orbcade::client::pool
