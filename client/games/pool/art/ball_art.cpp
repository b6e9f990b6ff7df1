#include "client/games/pool/art/ball_art.hpp"

#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"

namespace orbcade::client::pool {
namespace {

// The quad is this much wider than the ball, to leave room for a smooth edge.
constexpr float ball_quad_margin = 1.15F;

// a: the orientation. b.x: half the side of the number's sprite, in texels. b.y: 0 for a solid,
// 1 for a stripe, 2 for the cue ball, whose red dots show its spin; plus 4 for each step of Finish.
constexpr gfx::Shader ball_shader{R"(
vec4 shade() {
  vec2 p = vec2(local.x, -local.y) * 1.15;
  float pixel = fwidth(p.x), r = length(p);
  vec3 n = normalize(vec3(p, sqrt(max(1.0 - r * r, 0.002))));
  vec3 m = n + 2.0 * cross(a.xyz, cross(a.xyz, n) - a.w * n);
  float soft = 0.6 * pixel / max(n.z, 0.35);

  vec3 ivory = vec3(0.98, 0.96, 0.9);
  vec3 paint = tint.rgb / max(tint.a, 0.004);
  float finish = floor(b.y / 4.0 + 0.1), pattern = b.y - 4.0 * finish;
  if (finish == 1.0) {
    float vein = sin(7.0 * m.x + 3.0 * sin(5.0 * m.y + 2.0 * sin(4.0 * m.z)));
    paint = mix(paint * 0.72, mix(paint, ivory, 0.3), smoothstep(-0.7, 0.9, vein));
  } else if (finish == 2.0) {
    paint = mix(paint, 0.75 + 0.25 * sin(6.0 * n.z + 3.0 * n.x + vec3(0.0, 2.1, 4.2)), 0.26);
  } else if (finish == 3.0) {
    paint = min(paint * (0.8 + 1.6 * (1.0 - n.z)) + 0.3 * (1.0 - n.z), 1.3);
  }
  paint = mix(paint, ivory, step(0.5, pattern) * smoothstep(0.54 - soft, 0.54 + soft, abs(m.y)));
  float spot = 1.0 - smoothstep(0.47 - soft, 0.47 + soft, length(m.xy));
  vec2 glyph = clamp(vec2(m.x * sign(m.z), -m.y) / 0.48, -0.9, 0.9);
  float ink = atlas(uv + (glyph - local) * b.x).a;
  paint = mix(paint, mix(ivory, vec3(0.04), ink), spot);
  float off_axis = sqrt(max(1.0 - max(m.x * m.x, max(m.y * m.y, m.z * m.z)), 0.0));
  vec3 measles = mix(vec3(0.85, 0.16, 0.2), ivory, smoothstep(0.14 - soft, 0.14 + soft, off_axis));
  paint = mix(paint, measles, step(1.5, pattern));

  vec3 lamp = vec3(-0.3, 0.52, 0.8);
  float rim = 1.0 - n.z;
  vec3 colour = paint * (0.44 + 0.66 * max(dot(n, lamp), 0.0));
  colour += vec3(0.04, 0.3, 0.22) * rim * rim * (0.55 - 0.45 * dot(n.xy, lamp.xy));
  float glint = max(dot(n, normalize(lamp + vec3(-0.16, 0.28, 0.75))), 0.0);
  colour += 0.14 * pow(glint, 10.0) + 0.8 * pow(glint, 130.0);
  return vec4(min(colour, 1.0), 1.0) * tint.a * clamp((1.0 - r) / pixel + 0.5, 0.0, 1.0);
})"};

// Each digit is one stroke of the pen through points of a grid 9 wide and 9 high: x, then y.
constexpr std::array<std::string_view, 10> digit_strokes{
    "40 21 03 05 27 48 67 85 83 61 40",
    "22 50 58",
    "02 11 30 50 71 82 74 08 88",
    "01 30 50 71 72 53 33 53 74 86 77 58 38 07",
    "68 60 06 86",
    "80 20 14 33 53 74 86 77 58 38 07",
    "70 40 21 03 06 17 38 58 77 86 74 53 33 05",
    "00 80 38",
    "44 13 11 30 50 71 73 44 05 07 38 58 87 85 44",
    "18 48 67 85 82 71 50 30 11 02 14 35 55 83"};

float distance_to_digit(int digit, Vec2 point) {
  const std::string_view stroke = digit_strokes[digit];
  const auto corner = [stroke](std::size_t at) {
    return Vec2{(stroke[at] - '4') * 0.62F, stroke[at + 1] - '4'};
  };
  float nearest = 100;
  for (std::size_t at = 0; at + 4 < stroke.size(); at += 3) {
    const Vec2 from = corner(at);
    const Vec2 run = corner(at + 3) - from;
    const float share = std::clamp(gfx::dot(point - from, run) / gfx::dot(run, run), 0.0F, 1.0F);
    nearest = std::min(nearest, gfx::length(point - from - run * share));
  }
  return nearest;
}

gfx::Colour paint_number(int ball, Vec2 at) {
  const Vec2 point = at * (ball < 10 ? 7.4F : 8.4F);
  const float distance = ball < 10 ? distance_to_digit(ball, point)
                                   : std::min(distance_to_digit(1, point + Vec2{3.9F, 0}),
                                              distance_to_digit(ball - 10, point - Vec2{2.2F, 0}));
  return distance < 0.9F ? gfx::black : gfx::transparent;
}

}  // namespace

Orientation Orientation::turned(rules::Vec3 turn) const {
  const double angle = rules::length(turn);
  if (angle < 1e-9) {
    return *this;
  }
  const rules::Vec3 by = turn * (std::sin(angle / 2) / angle);
  const double by_scalar = std::cos(angle / 2);
  return {axis * by_scalar + by * scalar + rules::cross(by, axis),
          by_scalar * scalar - rules::dot(by, axis)};
}

rules::Vec3 Orientation::carry(rules::Vec3 own) const {
  return own + rules::cross(axis, rules::cross(axis, own) + own * scalar) * 2;
}

rules::Vec3 Orientation::righting() const {
  constexpr double most_tilt = 0.3;
  const rules::Vec3 up = Orientation{axis * -1, scalar}.carry({0, 0, 1});
  const rules::Vec3 about = rules::cross({0, 0, std::copysign(1.0, up.z)}, up);
  const double sine = std::min(1.0, rules::length(about));
  const double excess = std::asin(sine) - most_tilt;
  return excess > 0 ? about * (excess / sine) : rules::Vec3{};
}

Orientation as_racked(int ball) {
  Random random(ball + 1);
  return Orientation{}.turned(
      {0.1 * random.normal(), 0.1 * random.normal(), 0.3 * random.normal()});
}

gfx::Colour colour_of(int ball) {
  using gfx::rgb;
  constexpr std::array colours{rgb(0xfaf5e6), rgb(0xffc414), rgb(0x1c55e0),
                               rgb(0xe8232e), rgb(0x7433bf), rgb(0xff7a14),
                               rgb(0x0b7a35), rgb(0x8f1d26), rgb(0x15151a)};
  return colours[ball > rules::eight_ball ? ball - rules::eight_ball : ball];
}

void draw_ball(gfx::Canvas& canvas, const BallLook& look, Finish finish) {
  const int ball = look.ball;
  const float detail = look.radius > 2 * ball_size ? 3 : 1;
  const gfx::Sprite number =
      canvas.sprite("pool number", ball, Vec2{1.7F, 1.7F} * ball_size * detail,
                    [ball](Vec2 at) { return paint_number(ball, at); });
  const auto& [axis, scalar] = look.orientation;
  const Vec2 first{axis.x, axis.y};
  const Vec2 second{axis.z, scalar};
  const float pattern = ball == rules::cue_ball ? 2.0F : ball > rules::eight_ball ? 1.0F : 0.0F;
  const float side = 2 * look.radius * ball_quad_margin * (1 + std::min(1.0F, 2.5F * look.lift));
  canvas.shaded(ball_shader, Rect::around(look.centre, {side, side}),
                colour_of(ball).faded(look.light),
                {first.x, first.y, second.x, second.y, number.texels.w / 2,
                 pattern + 4 * static_cast<float>(finish)},
                number);
}

void draw_balls(gfx::Canvas& canvas, std::span<const BallLook> balls, Finish finish) {
  for (const BallLook& look : balls) {
    const float radius = look.radius;
    const Rect disc = Rect::around(look.centre - gfx::theme::light * on_screen(0.7 * look.lift),
                                   {2 * radius, 2 * radius});
    const gfx::Colour shade =
        gfx::black.faded(0.42F * look.light * look.light / (1 + 8 * look.lift));
    canvas.shadow(disc.moved(gfx::theme::light * (-0.42F * radius)), radius, radius * 0.8F, shade);
    canvas.shadow(disc.moved(gfx::theme::light * (-0.1F * radius)), radius, radius * 0.3F, shade);
  }
  for (const bool flying : {false, true}) {
    for (const BallLook& look : balls) {
      if (flying == (look.lift > 0)) {
        draw_ball(canvas, look, finish);
      }
    }
  }
}

}  // namespace orbcade::client::pool
