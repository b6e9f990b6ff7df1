#include "client/games/pool/scene/page.hpp"

namespace orbcade::client::pool {

Page::Page(const rules::Bed& table_bed) : bed(&table_bed) {
  fit_table();
}

Page::Page(const Stage& stage, const rules::Bed& table_bed, bool with_drawer) : Page(table_bed) {
  compact = stage.ui.compact();
  if (!compact) {
    view = gfx::Transform::fit(design_size, stage.area);
    return;
  }
  const CompactPage page(stage);
  view = page.view;
  turned = page.upright;
  room = page.area.inset(2, 4);
  Rect column;
  if (turned) {
    header = room.cut_top(CompactPage::bar - 4, 2).inset(4, 0);
    header.w -= CompactPage::buttons - 2;
    footer = room.cut_bottom(38, 2).inset(6, 0);
    drawer = room.cut_bottom(with_drawer ? 124 : 0).inset(6, 4);
    column = room.cut_right(CompactPage::bar - 4).inset(4, 0);
    column = Rect::around(column.centre(), {column.w, std::min(column.h, 660.0F)});
    power = column.cut_bottom(column.h * 0.46F, 10);
    eye = column.cut_top(ui::fingertip, 6);
  } else {
    column = room.cut_right(CompactPage::bar - 4).inset(4, 0);
    column.cut_top(CompactPage::buttons - 4);
    power = room.cut_left(CompactPage::bar - 4).inset(4, 2);
    eye = power.cut_top(ui::fingertip, 10);
    header = room.cut_top(30, 2).inset(4, 0);
    footer = room.cut_bottom(20, 2).inset(6, 0);
    drawer = room.cut_right(with_drawer ? 150 : 0).inset(4, 6);
  }
  more = column.cut_top(ui::fingertip, 6);
  spin = column.cut_top(ui::fingertip, 10);
  fine_aim = column;
  spare = Rect{header}.cut_bottom(turned ? 26 : header.h).cut_right(std::min(header.w, 330.0F));
  fit_table();
}

void Page::fit_table() {
  const Rect area = table_area(*bed);
  table.scale = gfx::Transform::fit(turned ? Vec2{area.h, area.w} : area.size(), room).scale;
  table.offset = room.centre() - area.centre() * table.scale;
}

Vec2 Page::from_table(Vec2 point) const {
  const Vec2 centre = on_screen(bed->centre());
  const Vec2 out = point - centre;
  return table.to_outer(turned ? centre + Vec2{out.y, -out.x} : point);
}

Vec2 Page::to_table(Vec2 point) const {
  const Vec2 centre = on_screen(bed->centre());
  const Vec2 out = table.to_local(point) - centre;
  return turned ? centre + Vec2{-out.y, out.x} : table.to_local(point);
}

Vec2 Page::spare_slot(int ball) const {
  const float margin = spare.h / 2;
  return {spare.x + margin + (spare.w - 2 * margin) * static_cast<float>(ball - 1) / 14,
          spare.centre().y};
}

}  // namespace orbcade::client::pool
