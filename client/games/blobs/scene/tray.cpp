#include "client/games/blobs/scene/tray.hpp"

namespace orbcade::client::blobs {
namespace {

enum class Token : std::uint8_t { comet, crown, moon, star, rock, large, small };
constexpr std::array<int, 7> token_worth{1440, 720, 360, 180, 30, 6, 1};
// They leave the column in which pairs enter free.
constexpr std::array<float, 6> slot_places{26, 68, 163, 199, 235, 271};
constexpr float token_scale = 0.86F;

Colour paint_moon(Vec2 at) {
  const bool inside = length(at) < 0.95F && length(at - Vec2{0.45F, -0.3F}) > 0.75F;
  return inside ? gfx::theme::gold.lighter(0.3F - 0.3F * at.y) : gfx::transparent;
}

void draw_rock(gfx::Canvas& canvas, Vec2 at) {
  const Colour red = gfx::rgb(0xe2543e);
  const std::array outer{at + Vec2{-10, -17}, at + Vec2{9, -18},  at + Vec2{19, -3},
                         at + Vec2{13, 16},   at + Vec2{-12, 17}, at + Vec2{-19, 0}};
  canvas.polygon(outer, red.darker(0.35F));
  canvas.polygon(std::array{outer[0], outer[1], at + Vec2{11, 7}, at + Vec2{-9, 9}, outer[5]}, red);
  canvas.polygon(std::array{outer[0], outer[1], at + Vec2{3, -8}, at + Vec2{-11, -5}},
                 red.lighter(0.35F));
}

void draw_token(gfx::Canvas& canvas, Token token, Vec2 at) {
  if (token <= Token::star) {
    canvas.glow(at, 36, gfx::theme::gold.faded(0.35F));
  }
  switch (token) {
    case Token::comet:
      canvas.capsule(at + Vec2{15, -14}, at, 14,
                     {gfx::theme::accent.faded(0), gfx::theme::accent, true});
      return gfx::draw_orb(canvas, at + Vec2{-4, 4}, 14, gfx::theme::accent);
    case Token::crown:
      return gfx::draw_icon(canvas, gfx::Icon::crown, at, 42, gfx::theme::gold);
    case Token::moon:
      return canvas.draw(canvas.sprite("blobs.moon", 0, {38, 38}, paint_moon),
                         Rect::around(at, {38, 38}));
    case Token::star:
      return gfx::draw_icon(canvas, gfx::Icon::star, at, 42, gfx::theme::gold);
    case Token::rock:
      return draw_rock(canvas, at);
    case Token::large:
      return draw_cell(canvas, at, {.cell = rules::Cell::garbage, .stretch = {0.88F, 0.88F}});
    case Token::small:
      return draw_cell(canvas, at, {.cell = rules::Cell::garbage, .stretch = {0.52F, 0.52F}});
  }
}

}  // namespace

void draw_tray(const Stage& stage, const Sight& sight, Vec2 shake) {
  const auto shaken = stage.canvas.moved(stage.preferences.reduced_motion ? Vec2{} : shake);
  const rules::Garbage& garbage = sight.board.garbage;
  int left = sight.board.phase == rules::Phase::out ? 0 : garbage.in_tray();
  // Garbage that will fall after this pair trembles, and so does a great deal of it.
  const float weight = std::min(static_cast<float>(left) / 60, 3.0F);
  const float tremble =
      stage.preferences.reduced_motion ? 0 : weight + (garbage.ready > 0 ? 1.6F : 0);
  std::size_t token = 0;
  for (int slot = 0; slot < std::ssize(slot_places) && left > 0; ++slot) {
    while (token_worth[token] > left) {
      ++token;
    }
    left -= token_worth[token];
    const float sway = tremble * std::sin(sight.now() * 0.6F + static_cast<float>(slot) * 2);
    const auto scope =
        stage.canvas.transformed({token_scale, {slot_places[slot], tray_area.centre().y + sway}});
    draw_token(stage.canvas, static_cast<Token>(token), {});
  }
}

}  // namespace orbcade::client::blobs
