#include "client/screens/match/table_view.hpp"

#include "client/games/catalogue/entries.hpp"
#include "client/screens/parts.hpp"

namespace orbcade::client {

void TableView::draw(const Rect& area, const GameEntry& entry,
                     const std::shared_ptr<session::LiveMatch>& match) {
  ui::Ui& ui = shell_.ui();
  gfx::Canvas& canvas = ui.canvas();
  canvas.box(area, theme::control_radius,
             {mix(theme::well, entry.mood().light, 0.16F), theme::well});
  if (!match) {
    draw_poster(canvas, entry, area.inset(area.h * 0.1F));
    return;
  }
  if (std::exchange(match_, match) != match) {
    scene_ = find_entry(match->info().setup.game).make_scene(match->info());
    shell_.trace(fmt::format("table {}", match->info().id));
  }
  const Rect pixels = canvas.transform().to_outer(area);
  const auto clip = canvas.clipped(area);
  const auto view = canvas.in_pixels();
  bare_.begin({}, ui.seconds(), pixels.h / 720);
  bare_.accent = entry.mood().light;
  scene_->draw({*match, canvas, bare_, silence_, shell_.preferences(), shell_.progress(), pixels,
                ui.seconds()});
  bare_.end();
  if (!match->result() || scene_->busy()) {
    ui.animate();
  }
}

}  // namespace orbcade::client
