#include "client/gfx/backdrop.hpp"

#include "client/gfx/theme.hpp"
#include "common/core/random.hpp"

namespace orbcade::gfx {
namespace {

// Dark gradients band in eight bits unless they are dithered.
constexpr Shader dither_shader{R"(
vec4 shade() {
  float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  return tint + vec4(vec3(grain / 200.0), 0.0);
})"};

constexpr int mesh_columns = 20;
constexpr int mesh_rows = 12;
constexpr int motes = 14;

float sway(double time, double period) {
  return static_cast<float>(std::sin(time / period * 2 * pi));
}

Colour light_at(Vec2 share, const Mood& mood, Vec2 first, Vec2 second) {
  const auto strength = [share](Vec2 centre, float focus) {
    const Vec2 away{(share.x - centre.x) * 1.5F, share.y - centre.y};
    const float falloff = 1 / (1 + dot(away, away) * focus);
    return falloff * falloff;
  };
  const Colour lit = mix(theme::night, mood.light, 0.24F * strength(first, 1.5F));
  return mix(lit, mood.shade, 0.26F * strength(second, 1.3F));
}

}  // namespace

void draw_backdrop(Canvas& canvas, const Rect& area, const Mood& mood, double time) {
  const Vec2 first{0.16F + 0.1F * sway(time, 37), -0.05F + 0.07F * sway(time, 23)};
  const Vec2 second{0.86F - 0.12F * sway(time, 43), 1.02F + 0.08F * sway(time, 29)};
  std::array<Colour, mesh_columns + 1> above;
  std::array<Colour, mesh_columns + 1> below;
  const auto share = [](int column, int row) {
    return Vec2{static_cast<float>(column) / mesh_columns, static_cast<float>(row) / mesh_rows};
  };
  const auto place = [&](int column, int row) {
    return area.at(share(column, row).x, share(column, row).y);
  };
  for (int row = 0; row <= mesh_rows; ++row) {
    for (int column = 0; column <= mesh_columns; ++column) {
      below[column] = light_at(share(column, row), mood, first, second);
      if (row > 0 && column > 0) {
        canvas.quad({place(column - 1, row - 1), place(column, row - 1), place(column, row),
                     place(column - 1, row)},
                    {above[column - 1], above[column], below[column], below[column - 1]},
                    &dither_shader);
      }
    }
    above = below;
  }

  Random random(7);
  for (int mote = 0; mote < motes; ++mote) {
    const auto depth = static_cast<float>(random.unit());
    const auto across = static_cast<float>(random.unit());
    const auto rise = static_cast<float>(std::fmod(random.unit() + time * (1 + depth) / 140, 1.0));
    const float radius = area.h * (0.008F + 0.03F * depth * depth);
    const Vec2 centre = area.inset(radius * 2).at(across, 1 - rise);
    const Colour colour = mote % 2 == 0 ? mood.light : mood.shade;
    canvas.shadow(Rect::around(centre, Vec2{radius, radius} * 2), radius, radius * depth,
                  colour.faded(0.28F * rise * (1 - rise)).as_light());
  }
}

}  // namespace orbcade::gfx
