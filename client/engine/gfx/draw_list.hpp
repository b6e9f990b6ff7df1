// What a frame is made of once it is drawn: quads, in runs that each take one draw call.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "client/engine/gfx/geometry.hpp"

namespace orbcade::gfx {

// GLSL, valid as both 3.30 and ES 3.00, that defines `vec4 shade()`, returning a colour with
// premultiplied alpha. It may read:
//   vec2 local      -1..1 across the quad; fwidth(local.x) is one pixel
//   vec4 tint       the quad's colour, premultiplied, with the canvas's opacity
//   vec4 a, vec2 b  the quad's six values
//   vec2 uv         the quad's sprite, in texels; vec4 atlas(vec2 texel) reads it
// Its address is its identity, so it must be a static.
struct Shader {
  std::string_view source;
};

// Every standard shape is a rounded box: `shape` holds its half width, half height, corner radius
// and outline width, and `edge[0]` the inverse of its blur, all in pixels.
struct Vertex {
  Vec2 position;
  Vec2 local;
  Vec2 texel;
  std::array<float, 4> shape;
  std::array<float, 2> edge;
  std::uint32_t colour;  // premultiplied, red in the low byte
};

using Quad = std::array<Vertex, 4>;

// The outline width that fills a shape, and the half size of a shape with no edge.
inline constexpr float boundless = 1e5F;

struct Run {
  const Shader* shader = nullptr;  // null for the standard one
  Rect clip;
  std::size_t first_quad = 0;
  std::size_t quads = 0;
};

struct DrawList {
  Vec2 size;
  // Longer than what the runs use: it keeps its size, so a frame does not pay to clear it.
  std::vector<Quad> quads;
  std::vector<Run> runs;
};

}  // namespace orbcade::gfx
