// Positions on the practice table: racking, saving, and sending one as a link.
#pragma once

#include "client/games/pool/scene/striker.hpp"
#include "client/games/saved_positions.hpp"

namespace orbcade::client::pool {

// While the balls roll, it is the table before the stroke.
std::string position_of(const World& world, Seat seat);
void open_position(Shell& shell, const std::string& text);

class PositionsSheet {
 public:
  explicit PositionsSheet(Shell& shell) : saved_(shell, "pool") {}

  // True when it is to close.
  bool show(const Stage& stage, Striker& striker);

 private:
  bool buttons(const Stage& stage, Striker& striker, Rect& area);

  SavedPositions saved_;
};

}  // namespace orbcade::client::pool
