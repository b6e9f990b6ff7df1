#include "client/games/ripple/art/pictures.hpp"

#include "client/engine/effects/backdrop.hpp"
#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"
#include "client/games/ripple/scene/pond.hpp"

namespace orbcade::client::ripple {
namespace {

using gfx::rgb;
using gfx::sway;

void draw_lily(gfx::Canvas& canvas, Vec2 at, float radius, float turn, bool flowering) {
  canvas.arc(at + Vec2{3, 6}, radius, radius, turn, 2 * gfx::pi - 0.4F, gfx::black.faded(0.2F));
  canvas.arc(at, radius, radius, turn, 2 * gfx::pi - 0.4F, rgb(0x17485e));
  canvas.arc(at, radius, 2, turn, 2 * gfx::pi - 0.4F, rgb(0x246c7c));
  for (int vein = 1; vein < 9; ++vein) {
    canvas.capsule(
        at, at + gfx::heading(turn - 0.2F + static_cast<float>(vein) * 0.698F) * (radius * 0.85F),
        1.2F, rgb(0x205d70));
  }
  for (int petal = 0; flowering && petal < 14; ++petal) {
    const float angle = turn + static_cast<float>(petal) * 0.898F + (petal < 7 ? 0 : 0.45F);
    const float reach = radius * (petal < 7 ? 0.3F : 0.2F);
    canvas.ellipse(at + gfx::heading(angle) * reach, {reach, reach * 0.42F},
                   petal < 7 ? rgb(0x8f6ad0) : rgb(0xc7a6f5), angle);
  }
  if (flowering) {
    canvas.circle(at, radius * 0.09F, gfx::theme::gold);
  }
}

void draw_swimmer(gfx::Canvas& canvas, Vec2 at, Vec2 tail, Colour colour, float radius = 6) {
  canvas.capsule(at + tail, at, radius * 1.5F, {colour.faded(0), colour.faded(0.35F), true});
  canvas.glow(at, radius * 3, colour.faded(0.3F));
  gfx::draw_orb(canvas, at, radius, colour);
}

}  // namespace

void draw_lake(gfx::Canvas& canvas, const Rect& area, double time) {
  gfx::draw_star_field(canvas, area, static_cast<int>(area.w / 30), time);
  for (const Vec2 source : {area.at(0.1F, 0.82F), area.at(0.9F, 0.16F)}) {
    for (int wave = 0; wave < 5; ++wave) {
      const auto spread = static_cast<float>(std::fmod(time / 26 + wave / 5.0, 1.0));
      canvas.arc(source, 30 + 430 * spread, 1.6F, 0, 2 * gfx::pi,
                 rgb(0xb79cff, 0.6F * spread * (1 - spread) * (1 - spread)));
    }
  }
  constexpr std::array<Vec2, 7> pads{{{0.02F, 0.72F},
                                      {0.1F, 0.93F},
                                      {0.2F, 1},
                                      {0.97F, 0.3F},
                                      {0.86F, 0.04F},
                                      {0.99F, 0.9F},
                                      {0.9F, 0.98F}}};
  for (int pad = 0; pad < std::ssize(pads); ++pad) {
    draw_lily(canvas,
              area.at(pads.at(pad).x, pads.at(pad).y) +
                  Vec2{sway(time + pad, 13), sway(time + pad, 17)} * 4,
              static_cast<float>(42 + pad * 29 % 36),
              static_cast<float>(pad) * 2.3F + 0.06F * sway(time, 21), pad % 2 == 1);
  }
}

void draw_poster(gfx::Canvas& canvas) {
  const auto& colours = gfx::theme::seats;
  draw_circle(canvas, {-76, 44}, 56, colours[0]);
  draw_circle(canvas, {80, 38}, 62, colours[1]);
  draw_circle(canvas, {62, -72}, 34, colours[2]);
  draw_circle(canvas, {-4, -10}, 86, colours[3]);
  canvas.ring({-4, -10}, 56, 3, colours[3].lighter(0.4F).faded(0.7F));
  canvas.ring({-4, -10}, 34, 4, colours[3].lighter(0.6F));
  gfx::draw_orb(canvas, {-4, -10}, 17, gfx::theme::snow);
  draw_swimmer(canvas, {-108, -66}, {-24, -22}, gfx::theme::green, 11);
  draw_swimmer(canvas, {8, 104}, {-34, 12}, gfx::theme::orange, 9);
  draw_swimmer(canvas, {122, -42}, {18, -26}, gfx::theme::purple, 8);
}

void picture_click(gfx::Canvas& canvas) {
  draw_circle(canvas, {}, 50, gfx::theme::accent);
  canvas.ring({}, 26, 2, gfx::theme::accent.faded(0.6F));
  canvas.polygon(std::array<Vec2, 3>{{{0, 0}, {22, 18}, {2, 29}}}, gfx::white);
  draw_swimmer(canvas, {-76, -34}, {-14, -14}, gfx::theme::green);
  draw_swimmer(canvas, {76, 30}, {14, 16}, gfx::theme::orange);
}

void picture_chain(gfx::Canvas& canvas) {
  draw_circle(canvas, {-48, 10}, 42, gfx::theme::accent);
  draw_circle(canvas, {-6, -14}, 35, gfx::theme::green);
  draw_circle(canvas, {28, 8}, 27, gfx::theme::gold);
  draw_circle(canvas, {54, -8}, 17, gfx::theme::seats[1]);
  draw_swimmer(canvas, {78, -16}, {14, -16}, gfx::theme::purple);
}

void picture_ahead(gfx::Canvas& canvas) {
  for (int dash = 0; dash < 12; ++dash) {
    canvas.arc({}, 34, 2, static_cast<float>(dash) * gfx::pi / 6, gfx::pi / 12, gfx::theme::accent);
  }
  int piece = 0;
  for (const Vec2 at : {Vec2{-60, -28}, Vec2{-54, 34}, Vec2{58, -32}, Vec2{64, 20}}) {
    draw_swimmer(canvas, at, at * 0.45F, gfx::theme::pieces.at(piece++));
  }
}

void picture_first(gfx::Canvas& canvas) {
  draw_circle(canvas, {-44, 4}, 48, gfx::theme::seats[0]);
  draw_circle(canvas, {56, -4}, 34, gfx::theme::seats[1]);
  draw_swimmer(canvas, {7, -6}, {4, -30}, gfx::theme::yellow, 7);
}

}  // namespace orbcade::client::ripple
