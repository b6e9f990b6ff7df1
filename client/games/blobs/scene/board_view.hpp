// Draws one seat's well and all that is in it, in the board's own coordinates.
#pragma once

#include "client/games/blobs/scene/effects.hpp"

namespace orbcade::client::blobs {

class BoardView {
 public:
  // `pan` is where the board stands, from -1 at the left to 1.
  void draw(const Stage& stage, const Sight& sight, float pan);
  // Above every board, since particles stray outside their own.
  void draw_effects(gfx::Canvas& canvas) const { effects_.draw(canvas); }
  float jolt() const { return effects_.jolt(); }

 private:
  void follow_piece(const Sight& sight);
  void draw_piece(const Stage& stage, const Sight& sight) const;

  Effects effects_;
  // The pair as drawn, which glides to where the rules have it.
  float column_ = 0;
  float row_ = 0;
  float angle_ = 0;
  float followed_at_ = -1;
  int pieces_ = -1;
};

// What this player's settings and the ghosts' beat make of a cell.
CellLook plain_look(const Stage& stage, const Sight& sight, rules::Cell cell);

}  // namespace orbcade::client::blobs
