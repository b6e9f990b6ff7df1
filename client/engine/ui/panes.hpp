// A screen's parts, on a screen too small to have them side by side.
#pragma once

#include <initializer_list>

#include "client/engine/ui/ui.hpp"

namespace orbcade::ui {

struct Pane {
  std::string_view title;
  std::function<void(Rect)> draw;
  float least_height = 0;  // with less room, it scrolls
};

// Shows one pane, and tabs for all of them: above it on an upright screen, and beside it on a flat.
void show_panes(Ui& ui, Rect area, int& shown, std::initializer_list<Pane> panes);

// Calls `content` with `area`, or with a taller one that scrolls in it.
void scroll_if_short(Ui& ui, std::string_view label, const Rect& area, float least_height,
                     const std::function<void(Rect)>& content);

}  // namespace orbcade::ui
