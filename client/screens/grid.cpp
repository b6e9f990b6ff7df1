#include "client/screens/grid.hpp"

#include "client/engine/audio/cues.hpp"

namespace orbcade::client {

float Grid::height_of(std::size_t cells) const {
  const std::size_t rows = (cells + across - 1) / across;
  return static_cast<float>(rows) * (height + gap);
}

Rect Grid::cell(const Rect& area, std::size_t position) const {
  const std::size_t row = position / across;
  return Rect{area.x, area.y + static_cast<float>(row) * (height + gap), area.w, height}.column(
      static_cast<int>(position % across), across, gap);
}

bool press_card(ui::Ui& ui, Rect area, const PictureCard& card) {
  gfx::Canvas& canvas = ui.canvas();
  const bool open = card.lock.empty();
  const ui::Touch touch = open ? ui.touch(card.label, area) : ui::Touch{};
  const Colour tint = card.tint.value_or(ui.accent);
  const Colour face = mix(theme::panel, tint,
                          (card.selected ? 0.34F
                           : card.tint   ? 0.2F
                                         : 0.07F) +
                              0.1F * touch.warmth);
  canvas.box(area, 14, {face, mix(face, theme::well, 0.7F)});
  canvas.outline(area, 14, card.selected ? 2.5F : 1.2F,
                 card.selected ? tint : tint.faded(card.tint ? 0.7F : 0.18F));
  ui.focus_ring(touch, area, 14);

  const float size = std::clamp(std::min(area.h * 0.13F, area.w * 0.1F), 13.0F, 21.0F);
  Rect picture = area.inset(area.h > 100 ? 9 : 4);
  canvas.text(tr(card.label.substr(0, card.label.find("##"))),
              picture.cut_bottom(size * 1.35F, size / 5).centre(),
              {size, open ? theme::text : theme::muted, Weight::bold, Align::centre, area.w - 8});
  {
    const auto dimmed = canvas.faded(open ? 1 : 0.2F);
    const auto view = canvas.transformed(
        {gfx::Transform::fit(tip_picture_size, picture).scale, picture.centre()});
    card.draw(canvas);
  }
  if (!open) {
    const TextStyle style{12, theme::text, Weight::bold, Align::centre};
    const float height = canvas.paragraph_height(card.lock, picture.w, style);
    Rect words = Rect::around(picture.centre(), {picture.w, height + 22});
    draw_icon(canvas, Icon::lock, words.cut_top(20, 2).centre(), 18, theme::text);
    canvas.paragraph(card.lock, words, style);
  } else if (card.badge != Icon::none) {
    const Vec2 corner = area.at(1, 0) + Vec2{-1, 1} * (size + 1);
    canvas.circle(corner, size * 0.78F, {tint.lighter(0.3F), tint});
    draw_icon(canvas, card.badge, corner, size * 0.95F, theme::night);
  }
  if (touch.clicked) {
    ui.audio().play(audio::cue::press);
  }
  return touch.clicked;
}

}  // namespace orbcade::client
