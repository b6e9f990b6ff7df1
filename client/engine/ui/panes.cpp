#include "client/engine/ui/panes.hpp"

#include <fmt/format.h>

namespace orbcade::ui {

void scroll_if_short(Ui& ui, std::string_view label, const Rect& area, float least_height,
                     const std::function<void(Rect)>& content) {
  if (least_height > area.h) {
    ui.scroll(label, area, least_height, content);
  } else {
    content(area);
  }
}

void show_panes(Ui& ui, Rect area, int& shown, std::initializer_list<Pane> panes) {
  const int count = static_cast<int>(panes.size());
  Rect tabs =
      ui.upright() ? area.cut_top(fingertip, 8) : area.cut_left(area.w > 700 ? 150 : 112, 8);
  ui.canvas().box(tabs, gfx::theme::control_radius + 2, gfx::theme::well.faded(0.7F));
  shown = (shown + count + ui.pressed(Key::pad_r) - ui.pressed(Key::pad_l)) % count;
  for (int tab = 0; const Pane& pane : panes) {
    const Rect place = ui.upright() ? tabs.column(tab, count, 4) : tabs.cut_top(fingertip, 4);
    if (ui.button(fmt::format("{}##pane", pane.title), place,
                  {.look = Look::quiet, .selected = tab == shown})) {
      shown = tab;
    }
    ++tab;
  }
  const Pane& pane = std::data(panes)[shown];
  scroll_if_short(ui, pane.title, area, pane.least_height, pane.draw);
}

}  // namespace orbcade::ui
