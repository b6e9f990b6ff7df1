// The editor's grid, and the palette and tools that paint on it.
#pragma once

#include "client/games/bubbles/editor/draft.hpp"
#include "client/games/shell.hpp"

namespace orbcade::client::bubbles {

class PaintGrid {
 public:
  static float tools_height(const ui::Ui& ui) { return 116 + 2 * ui.target(40); }

  void grid(Shell& shell, const Rect& area, Draft& draft);
  void tools(Shell& shell, Rect area, Draft& draft);

 private:
  enum Tool : std::uint8_t { paint_tool, erase_tool, fill_tool };

  void read_keys(const ui::Ui& ui, Draft& draft);
  void read_pointer(ui::Ui& ui, Draft& draft);
  void use(Draft& draft, Cell cell, bool erasing) const;
  void pick(Bubble bubble);

  Bubble bubble_ = Bubble::red;
  int tool_ = paint_tool;
  bool mirrored_ = false;
  std::optional<Vec2> dragged_to_;
  bool drag_erases_ = false;
};

}  // namespace orbcade::client::bubbles
