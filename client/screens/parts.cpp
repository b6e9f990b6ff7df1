#include "client/screens/parts.hpp"

#include "client/gfx/utf8.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {
namespace {

constexpr TextStyle tip_style{15, theme::muted};
constexpr float tip_indent = 36;
constexpr float key_row_height = 33;

float tip_height(gfx::Canvas& canvas, const Tip& tip, float width) {
  return 24 + canvas.paragraph_height(tr(tip.text), width - tip_indent, tip_style) + 12;
}

void draw_key_row(ui::Ui& ui, Rect row, std::string_view label, const std::array<Key, 2>& keys) {
  const Rect words = row.cut_left(row.w * 0.5F, 8);
  ui.canvas().text(tr(label), words.at(0, 0.5F),
                   {.size = 15, .colour = theme::muted, .max_width = words.w});
  for (const Key key : keys) {
    // A long name leaves no room for the second key.
    if (key != Key::none && row.w > words.w * 0.42F) {
      row.cut_left(ui.keycap(key_name(key), row.at(0, 0.5F), 24), 6);
    }
  }
}

}  // namespace

Rect page_of(Rect area) {
  return Rect::around(area.centre(),
                      {std::min(area.w - 72, 1320.0F), std::min(area.h - 56, 780.0F)});
}

Rect open_panel(ui::Ui& ui, const Rect& area) {
  ui.panel(area);
  return area.inset(24);
}

void draw_heading(gfx::Canvas& canvas, Rect& area, std::string_view title) {
  canvas.text(title, area.cut_top(28, 10).at(0, 0.5F),
              {.size = 22, .weight = Weight::bold, .max_width = area.w});
}

void draw_note(gfx::Canvas& canvas, Rect& area, std::string_view text, Align align) {
  area.cut_top(canvas.paragraph(text, area, {16, theme::muted, Weight::regular, align}), 14);
}

Rect next_row(Rect& area) {
  return area.cut_top(row_height, row_gap);
}

void draw_plate(gfx::Canvas& canvas, const Rect& area, Colour colour) {
  canvas.shadow(area.moved({0, 6}), 14, 24, gfx::black.faded(0.45F));
  canvas.box(area, 14, {colour, colour.darker(0.15F)});
  canvas.outline(area, 14, 1, theme::edge);
}

void draw_notice(ui::Ui& ui, const Rect& window, std::string_view text) {
  const TextStyle style{.size = 18, .weight = Weight::bold, .tabular = true};
  const Rect plate = Rect::around(window.at(0.5F, 0) + Vec2{0, 110},
                                  {ui.canvas().text_width(text, style) + 84, 54});
  draw_plate(ui.canvas(), plate, mix(theme::raised, theme::danger, 0.25F));
  ui.spinner(plate.at(0, 0.5F) + Vec2{32, 0}, 15);
  ui.canvas().text(text, plate.at(0, 0.5F) + Vec2{60, 0}, style);
}

float logo_width(gfx::Canvas& canvas, float size) {
  return size * 0.98F + canvas.text_width("rbcade", {.size = size, .weight = Weight::heavy});
}

void draw_logo(gfx::Canvas& canvas, Vec2 left_middle, float size, float turn) {
  const float radius = size * 0.46F;
  const Vec2 centre = left_middle + Vec2{radius, 0};
  canvas.glow(centre, size, theme::accent.faded(0.28F));
  canvas.ring(centre, radius, size * 0.19F, {theme::accent.lighter(0.2F), gfx::rgb(0x8a63ff)});
  const Vec2 moon = centre + gfx::heading(0.25F * std::sin(turn) - 1) * (radius * 0.86F);
  canvas.circle(moon, size * 0.21F, theme::night.faded(0.75F));
  draw_orb(canvas, moon, size * 0.17F, theme::gold);
  canvas.text("rbcade", left_middle + Vec2{size * 0.98F, size * 0.03F},
              {.size = size, .weight = Weight::heavy});
}

void draw_emblem(gfx::Canvas& canvas, const GameEntry& entry, Vec2 centre, float radius) {
  canvas.glow(centre, radius * 2.1F, entry.mood.light.faded(0.25F));
  if (entry.draw_emblem != nullptr) {
    entry.draw_emblem(canvas, centre, radius);
  } else {
    draw_orb(canvas, centre, radius, entry.mood.light);
  }
}

void draw_avatar(gfx::Canvas& canvas, Vec2 centre, float radius, Colour colour,
                 std::string_view name, bool bot) {
  canvas.circle(centre, radius, {colour.lighter(0.2F), colour.darker(0.15F)});
  if (bot) {
    draw_icon(canvas, Icon::robot, centre, radius * 1.2F, theme::night);
  } else {
    canvas.text(ascii_upper(name.substr(0, gfx::next_character(name, 0))), centre,
                {radius * 1.1F, theme::night, Weight::heavy, Align::centre});
  }
}

void draw_how_to_play(ui::Ui& ui, const Rect& area, const GameEntry& entry,
                      std::span<const Binding> bindings, bool two_players) {
  gfx::Canvas& canvas = ui.canvas();
  const bool side_by_side = area.w > 560 && !bindings.empty();
  const float tips_width = (side_by_side ? area.w * 0.52F : area.w) - 14;
  float tips_height = 0;
  for (const Tip& tip : entry.tips) {
    tips_height += tip_height(canvas, tip, tips_width);
  }
  const float keys_height = key_row_height * static_cast<float>(bindings.size());
  const float height =
      side_by_side ? std::max(tips_height, keys_height) : tips_height + keys_height;
  ui.scroll("how to play", area, height, [&](Rect rest) {
    Rect tips = side_by_side ? rest.cut_left(tips_width, 32) : rest.cut_top(tips_height);
    int count = 0;
    for (const Tip& tip : entry.tips) {
      const Rect block = tips.cut_top(tip_height(canvas, tip, tips_width));
      const Vec2 badge = block.corner() + Vec2{12, 11};
      canvas.circle(badge, 12, entry.mood.light.faded(0.2F));
      canvas.text(std::to_string(++count), badge,
                  {13, entry.mood.light, Weight::bold, Align::centre});
      Rect words{block.x + tip_indent, block.y, tips_width - tip_indent, block.h};
      canvas.text(tr(tip.title), words.cut_top(22, 2).at(0, 0.5F),
                  {.size = 17, .weight = Weight::bold, .max_width = words.w});
      canvas.paragraph(tr(tip.text), words, tip_style);
    }
    for (std::size_t action = 0; action < bindings.size(); ++action) {
      draw_key_row(ui, rest.cut_top(key_row_height), entry.actions[action].label,
                   two_players ? bindings[action].shared : bindings[action].alone);
    }
  });
}

void draw_high_scores(gfx::Canvas& canvas, Rect area, std::span<const HighScore> scores,
                      std::optional<int> highlighted) {
  const float step = std::min(34.0F, area.h / Progress::table_length);
  for (int place = 0; place < static_cast<int>(Progress::table_length); ++place) {
    Rect row = area.cut_top(step);
    const bool filled = place < std::ssize(scores);
    const Colour ink = place == highlighted ? theme::gold : filled ? theme::text : theme::faint;
    if (place == highlighted || place % 2 == 0) {
      canvas.box(row, 8, place == highlighted ? theme::gold.faded(0.16F) : theme::edge.faded(0.3F));
    }
    row = row.inset(10, 0);
    canvas.text(std::to_string(place + 1), row.cut_left(20, 12).at(1, 0.5F),
                {14, theme::muted, Weight::bold, Align::right});
    const float used = canvas.text(filled ? ui::grouped(scores[place].score) : "–", row.at(1, 0.5F),
                                   {16, ink, Weight::bold, Align::right});
    if (filled) {
      canvas.text(scores[place].name, row.at(0, 0.5F),
                  {.size = 16, .colour = ink, .max_width = std::max(1.0F, row.w - used - 10)});
    }
  }
}

std::string sentence(std::string_view message) {
  const std::string_view words = tr(message);
  return ascii_upper(words.substr(0, 1)).append(words.substr(words.empty() ? 0 : 1));
}

std::string mode_title(std::string_view game, std::string_view mode) {
  const Game& found = find_game(catalogue(), game);
  return fmt::format("{} · {}", tr(found.title), tr(find_mode(found, mode).title));
}

}  // namespace orbcade::client
