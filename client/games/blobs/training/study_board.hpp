// The board of the editor: it draws a study's step, and paints or plays where it is touched.
#pragma once

#include "client/engine/effects/particles.hpp"
#include "client/games/blobs/training/study.hpp"
#include "client/games/shell.hpp"

namespace orbcade::client::blobs {

class StudyBoard {
 public:
  // The well, with its hidden row and room for the pair in hand.
  static constexpr Rect extent{-8, -2 * cell_size - 8, well_area.w + 16,
                               well_area.h + 2 * cell_size + 16};

  // With no brush, the pointer plays the pair in hand. True if it has.
  bool frame(Shell& shell, Study& study, const Rect& room, std::optional<rules::Cell> brush,
             bool hinting);

  void shift(int direction);
  void turn(int direction);
  rules::Placement hand() const { return hand_; }
  void hold(rules::Placement placement) { hand_ = placement; }

  // Bursts what the step is about to pop.
  void pop(Shell& shell, const Step& step);

 private:
  void paint(ui::Ui& ui, Study& study, const ui::Touch& touch, rules::Cell brush);
  void draw_hand(Shell& shell, const Study& study) const;

  rules::Placement hand_;
  Vec2 pointer_;
  std::optional<std::pair<int, int>> painted_;  // the last cell of this stroke
  gfx::Particles particles_;
};

}  // namespace orbcade::client::blobs
