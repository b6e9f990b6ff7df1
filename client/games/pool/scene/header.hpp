// The strip above the table: the players, their clocks and what they have still to pot; in
// practice, the drills.
#pragma once

#include "client/games/pool/scene/commentary.hpp"
#include "client/games/pool/scene/show.hpp"

namespace orbcade::client::pool {

class Header {
 public:
  void draw(const Stage& stage, const Show& show, Striker& striker, const Names& names);

 private:
  void draw_plate(const Stage& stage, const Show& show, Seat seat, const std::string& name,
                  const Rect& header);
  void draw_line(const Stage& stage, const Show& show, Seat seat, const std::string& name,
                 Rect line);
  void draw_spares(const Stage& stage, const Show& show, const Striker& striker);
  void draw_clearance(const Stage& stage, const Show& show, const Page& page);
  void draw_tray(const Stage& stage, rules::BallSet balls, int slots, const Rect& tray);
  void roll_in(const Stage& stage, const Show& show, BallLook rest, float from_x);

  std::array<float, 2> spotlight_{};
  // From 0 to 1 as a ball rolls to its place among the spares.
  std::array<float, rules::ball_count> arrival_{};
  std::vector<BallLook> looks_;
};

// Those that a seat must pot before it can win; on an open table, none yet.
rules::BallSet balls_to_pot(const Show& show, Seat seat);

// True if it was pressed, and has set the drill up.
bool drill_button(const Stage& stage, const rules::State& state, Striker& striker, int drill,
                  const Rect& cell, float radius);

// The key under which the profile remembers that a drill was passed.
std::string drill_key(int drill);

}  // namespace orbcade::client::pool
