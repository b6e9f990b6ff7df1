#include "client/games/bubbles/art/pictures.hpp"

#include "client/engine/effects/backdrop.hpp"
#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"
#include "client/games/bubbles/art/art.hpp"

namespace orbcade::client::bubbles {
namespace {

using gfx::rgb;
using gfx::sway;

void draw_kelp(gfx::Canvas& canvas, Vec2 at, int joints, Colour colour, double time) {
  for (int joint = 0; joint < joints; ++joint) {
    const float bend = 0.22F * sway(time - 0.55 * joint, 7);
    const Vec2 next = at + gfx::heading(bend - gfx::pi / 2) * 24;
    canvas.capsule(at, next, 4, colour);
    const float leaf = bend - gfx::pi / 2 + (joint % 2 == 0 ? 0.7F : -0.7F);
    canvas.ellipse(next + gfx::heading(leaf) * 16, {19, 6}, colour, leaf);
    at = next;
  }
}

void draw_shoal(gfx::Canvas& canvas, Vec2 at, double time) {
  constexpr Colour colour = rgb(0x1d6396);
  for (int fish = 0; fish < 6; ++fish) {
    const Vec2 body = at + Vec2{-fish * 21, fish * 37 % 54} + Vec2{0, 4 * sway(time + fish, 4)};
    canvas.ellipse(body, {11, 4.5F}, colour);
    canvas.polygon(std::array{body - Vec2{8, 0}, body - Vec2{17, 5}, body - Vec2{17, -5}}, colour);
  }
}

// Rows from the ceiling down, a digit a cell as in a level file, with the second row set in.
void draw_cluster(gfx::Canvas& canvas, std::initializer_list<std::string_view> rows) {
  constexpr float size = 29;
  BubbleBrush brush(canvas, size, false);
  int down = 0;
  for (const std::string_view row : rows) {
    for (int across = 0; across < std::ssize(row); ++across) {
      if (row[across] != '0') {
        brush.draw(static_cast<Bubble>(row[across] - '0'),
                   Vec2{across - 2.5 + down % 2 * 0.5, down * 0.87 - 1.6} * size);
      }
    }
    ++down;
  }
}

void draw_dots(gfx::Canvas& canvas, Vec2 from, Vec2 to, int count) {
  for (int dot = 0; dot < count; ++dot) {
    canvas.circle(mix(from, to, static_cast<float>(dot) / static_cast<float>(count)), 2.2F,
                  gfx::white.faded(0.8F));
  }
}

}  // namespace

void draw_reef(gfx::Canvas& canvas, const Rect& area, double time) {
  for (int beam = 0; beam * 300 < area.w; ++beam) {
    gfx::draw_beam(canvas, {60 + beam * 300, -240}, 1.3F + 0.05F * sway(time + 5 * beam, 17), 900,
                   0.13F, rgb(0x7fe6ff, 0.1F + 0.03F * sway(time + 3 * beam, 9)));
  }
  for (int shoal = 0; shoal < 2; ++shoal) {
    const double span = area.w + 300;
    draw_shoal(canvas,
               {std::fmod(span * (0.12 + 0.42 * shoal) + time * (9 + 4 * shoal), span) - 30,
                area.h * (0.3 + 0.2 * shoal)},
               time);
  }
  constexpr std::array tints{rgb(0x123a72), rgb(0x0b1f4c)};
  for (int layer = 0; layer < 2; ++layer) {
    const auto depth = static_cast<float>(layer);
    const auto floor = [&](float x) {
      const float side = std::abs(2 * x / area.w - 1);
      return area.bottom() - 90 + 60 * depth - 90 * side * side +
             14 * std::sin(x / 70 + 3 * depth) + 6 * std::sin(x / 29);
    };
    for (int plant = 0; plant * 120 < area.w; ++plant) {
      const auto x = static_cast<float>(plant * 120 + (plant * 53 + layer * 30) % 70 + 12);
      const int joints = 2 + static_cast<int>(7 * std::abs(2 * x / area.w - 1)) - plant % 3;
      draw_kelp(canvas, {x, floor(x) + 6}, joints, mix(tints.at(layer), rgb(0x14a08c), 0.16F),
                time + plant + 2 * layer);
    }
    gfx::draw_ridge(canvas, area, {tints.at(layer), tints.at(layer).darker(0.35F)}, floor);
  }
  for (int bubble = 0; bubble < 22; ++bubble) {
    const auto rise =
        static_cast<float>(std::fmod(0.618 * bubble + time * (2 + bubble % 3) / 90, 1.0));
    const Vec2 at = area.at(static_cast<float>(bubble * 41 % 100) / 100, 1 - rise) +
                    Vec2{12 + 7 * sway(time + bubble, 5), 0};
    const auto radius = static_cast<float>(3 + bubble % 5 * 2);
    const Colour colour = rgb(0xbdf1ff, rise * (1 - rise));
    canvas.ring(at, radius, 1.2F, colour);
    canvas.circle(at + gfx::theme::light * (radius * 0.5F), radius * 0.22F, colour);
  }
}

void draw_poster(gfx::Canvas& canvas) {
  struct Star {
    Bubble bubble;
    Vec2 at;
    float size;
  };
  for (const Star& star :
       {Star{Bubble::magenta, {-104, -72}, 52}, Star{Bubble::green, {104, -66}, 62},
        Star{Bubble::orange, {10, 98}, 44}, Star{Bubble::yellow, {-76, 46}, 100},
        Star{Bubble::blue, {80, 46}, 108}, Star{Bubble::red, {0, -32}, 136}}) {
    canvas.shadow(Rect::around(star.at + Vec2{3, 8}, {star.size, star.size}), star.size / 2, 26,
                  gfx::black.faded(0.35F));
    BubbleBrush(canvas, star.size, false).draw(star.bubble, star.at);
  }
}

void picture_bank(gfx::Canvas& canvas) {
  draw_cluster(canvas, {"326688", "32000"});
  canvas.capsule({94, -58}, {94, 58}, 4, gfx::theme::faint);
  draw_dots(canvas, {-4, 40}, {88, 8}, 9);
  draw_dots(canvas, {88, 8}, {4, -24}, 8);
  BubbleBrush(canvas, 29, false).draw(Bubble::red, {-22, 46});
}

void picture_three(gfx::Canvas& canvas) {
  draw_cluster(canvas, {"236682", "20600"});
  for (const Vec2 at : {Vec2{-14.5F, -46.4F}, Vec2{14.5F, -46.4F}, Vec2{0, -21.2F}}) {
    canvas.ring(at, 16.5F, 2.5F, gfx::white);
  }
  BubbleBrush brush(canvas, 29, false);
  brush.draw(Bubble::green, {-20, 26}, {.turn = 0.4F});
  brush.draw(Bubble::yellow, {22, 42}, {.turn = -0.5F});
}

void picture_line(gfx::Canvas& canvas) {
  draw_cluster(canvas, {"823364", "02640", "008200"});
  canvas.shadow({-92, 30, 184, 8}, 4, 16, gfx::theme::danger.faded(0.6F).as_light());
  canvas.capsule({-92, 34}, {92, 34}, 3, gfx::theme::danger);
  for (const float side : {-72.0F, 72.0F}) {
    draw_icon(canvas, gfx::Icon::down, {side, 8}, 22, gfx::theme::danger);
  }
}

void picture_specials(gfx::Canvas& canvas) {
  BubbleBrush brush(canvas, 54, false);
  brush.draw(Bubble::bomb, {-62, 8});
  brush.draw(Bubble::rainbow, {0, -8});
  brush.draw(Bubble::stone, {62, 8});
}

void picture_puzzle(gfx::Canvas& canvas) {
  draw_cluster(canvas, {"066660", "68686", "068860", "06660"});
}

}  // namespace orbcade::client::bubbles
