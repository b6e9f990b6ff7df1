#include "client/games/career/hats.hpp"

#include "client/engine/effects/backdrop.hpp"
#include "client/engine/gfx/theme.hpp"

namespace orbcade::client {
namespace {

namespace theme = gfx::theme;
using gfx::Colour;
using gfx::rgb;
using gfx::Vec2;

void draw_triangle(gfx::Canvas& canvas, Vec2 one, Vec2 two, Vec2 three, Colour colour) {
  canvas.polygon(std::array{one, two, three}, colour);
}

void draw_dome(gfx::Canvas& canvas, Colour colour) {
  canvas.arc({0, -11.5F}, 16.5F, 16.5F, gfx::pi, gfx::pi, colour);
  canvas.ellipse({-6, -22}, {4.5F, 1.8F}, gfx::white.faded(0.25F), -0.5F);
}

void draw_crown(gfx::Canvas& canvas) {
  for (const float x : {-10.0F, 0.0F, 10.0F}) {
    const Vec2 tip{x * 1.3F, x == 0 ? -32 : -28};
    draw_triangle(canvas, {x - 4 - (x == 0 ? 2.0F : 0), -17}, tip,
                  {x + 4 + (x == 0 ? 2.0F : 0), -17}, theme::gold);
    canvas.circle(tip, 2, theme::gold.lighter(0.5F));
  }
  canvas.box({-14, -20, 28, 6.5F}, 2, {theme::gold, theme::orange});
  canvas.circle({0, -16.8F}, 2.1F, theme::red);
}

void draw_sprig(gfx::Canvas& canvas, Hat hat) {
  if (hat == Hat::sprout) {
    canvas.capsule({0, -19}, {0, -25}, 2, rgb(0x2f9e5b));
    canvas.ellipse({-5.5F, -27}, {6.5F, 3.2F}, {rgb(0x8ef08a), rgb(0x2f9e5b)}, 0.45F);
    canvas.ellipse({5, -28}, {6, 3}, {rgb(0x8ef08a), rgb(0x2f9e5b)}, -0.6F);
    return;
  }
  for (int petal = 0; petal < 6; ++petal) {
    canvas.circle(Vec2{12, -17} + gfx::heading(static_cast<float>(petal) * gfx::pi / 3) * 5.4F,
                  3.7F, {gfx::white, rgb(0xffd3e8)});
  }
  canvas.circle({12, -17}, 3.3F, theme::gold);
}

}  // namespace

void draw_ears(gfx::Canvas& canvas, const Looks& looks) {
  const Colour skin = looks.colour();
  const Colour inside = rgb(0xff8fb0);
  for (const float side : {-1.0F, 1.0F}) {
    if (looks.hat == Hat::cat_ears) {
      draw_triangle(canvas, {side * 18.5F, -6}, {side * 18, -27}, {side * 2, -18}, skin);
      draw_triangle(canvas, {side * 16, -10}, {side * 15.8F, -22.5F}, {side * 6, -17}, inside);
    } else if (looks.hat == Hat::rabbit_ears) {
      canvas.ellipse({side * 9, -23}, {5, 11}, skin.lighter(0.15F), side * 0.22F);
      canvas.ellipse({side * 9, -23}, {2.4F, 8}, inside, side * 0.22F);
    } else if (looks.hat == Hat::horns) {
      draw_triangle(canvas, {side * 13, -12}, {side * 24, -19}, {side * 10, -21}, rgb(0xe8dcc0));
      draw_triangle(canvas, {side * 24, -19}, {side * 22, -31}, {side * 16, -19}, rgb(0xfbf3df));
    }
  }
}

void draw_hat(gfx::Canvas& canvas, Hat hat) {
  switch (hat) {
    case Hat::cap:
      draw_dome(canvas, theme::red);
      canvas.capsule({-15, -12}, {24, -12}, 4, theme::red.darker(0.3F));
      break;
    case Hat::top_hat:
      canvas.box({-11, -33, 22, 20}, 2.5F, {rgb(0x565b80), rgb(0x23253b)});
      canvas.box({-11, -20, 22, 4.5F}, 0, theme::red);
      canvas.capsule({-17, -14}, {17, -14}, 4, {rgb(0x565b80), rgb(0x23253b)});
      break;
    case Hat::crown:
      draw_crown(canvas);
      break;
    case Hat::bow:
      draw_triangle(canvas, {9, -18}, {-1, -28}, {-3, -15}, theme::danger);
      draw_triangle(canvas, {9, -18}, {22, -22}, {18, -9}, theme::danger);
      canvas.circle({9, -18}, 3.2F, theme::danger.darker(0.25F));
      break;
    case Hat::wizard:
      draw_triangle(canvas, {-13, -14}, {4, -36}, {13, -14}, rgb(0x5b46d6));
      canvas.capsule({-20, -13.5F}, {20, -13.5F}, 4, rgb(0x42309f));
      gfx::draw_sparkle(canvas, {1.5F, -22}, 4.5F, theme::gold);
      break;
    case Hat::headphones:
      canvas.arc({0, -1}, 22.5F, 3.2F, gfx::pi, gfx::pi, theme::snow);
      canvas.box({-25, -8, 8, 16}, 4, {theme::danger, theme::red});
      canvas.box({17, -8, 8, 16}, 4, {theme::danger, theme::red});
      break;
    case Hat::beanie:
      canvas.circle({0, -29}, 4, theme::snow);
      draw_dome(canvas, rgb(0x1f9d8b));
      canvas.capsule({-15, -13}, {15, -13}, 6, theme::snow);
      break;
    case Hat::sprout:
    case Hat::flower:
      draw_sprig(canvas, hat);
      break;
    case Hat::bandana:
      canvas.ellipse({22, -14}, {6, 2.6F}, theme::red.darker(0.2F), -0.6F);
      canvas.ellipse({22, -8}, {6, 2.6F}, theme::red.darker(0.2F), 0.6F);
      canvas.capsule({-15, -12.5F}, {15, -12.5F}, 6, theme::red);
      for (const float x : {-10.0F, 0.0F, 10.0F}) {
        canvas.circle({x, -12.5F}, 1.3F, gfx::white);
      }
      break;
    case Hat::horns:
      draw_dome(canvas, rgb(0x9aa3bd));
      canvas.capsule({-15.5F, -12.5F}, {15.5F, -12.5F}, 4.4F, rgb(0xb9793a));
      break;
    case Hat::sailor:
      canvas.ellipse({0, -21}, {18, 6.5F}, {gfx::white, rgb(0xc9d2ee)});
      canvas.box({-13.5F, -18.5F, 27, 6}, 2, rgb(0x1d2f7a));
      canvas.circle({0, -20}, 2.6F, theme::gold);
      break;
    case Hat::halo:
      canvas.glow({0, -25}, 17, theme::gold.faded(0.4F));
      canvas.outline({-13, -30, 26, 8}, 4, 2.4F, theme::gold.lighter(0.4F));
      break;
    default:
      break;
  }
}

}  // namespace orbcade::client
