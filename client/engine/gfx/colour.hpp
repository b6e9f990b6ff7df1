// Colours, and the fills that shapes take.
#pragma once

#include <cstdint>

#include "client/engine/gfx/geometry.hpp"

namespace orbcade::gfx {

// sRGB, each part from 0 to 1.
struct Colour {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 1;
  // At 1 the colour adds to what is behind it, like light, instead of covering it.
  float additive = 0;

  bool operator==(const Colour&) const = default;
  constexpr Colour faded(float opacity) const { return {r, g, b, a * opacity, additive}; }
  constexpr Colour lighter(float share) const {
    return {mix(r, 1, share), mix(g, 1, share), mix(b, 1, share), a, additive};
  }
  constexpr Colour darker(float share) const {
    return {r * (1 - share), g * (1 - share), b * (1 - share), a, additive};
  }
  constexpr Colour as_light() const { return {r, g, b, a, 1}; }
};

constexpr Colour rgb(std::uint32_t hex, float alpha = 1) {
  const auto part = [hex](int shift) { return static_cast<float>(hex >> shift & 0xff) / 255; };
  return {part(16), part(8), part(0), alpha};
}

inline constexpr Colour white{1, 1, 1};
inline constexpr Colour black{0, 0, 0};
inline constexpr Colour transparent{0, 0, 0, 0};

constexpr Colour mix(Colour from, Colour to, float share) {
  return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
          mix(from.a, to.a, share), mix(from.additive, to.additive, share)};
}

// `top` laid over `under`, for painting sprites.
constexpr Colour over(Colour top, Colour under) {
  const float alpha = top.a + under.a * (1 - top.a);
  Colour result = mix(under, top, alpha > 0 ? top.a / alpha : 0);
  result.a = alpha;
  return result;
}

// One colour, or a gradient from top to bottom (or from left to right, if `sideways`).
struct Fill {
  Colour from;
  Colour to;
  bool sideways = false;

  constexpr Fill(Colour flat) : from(flat), to(flat) {}
  constexpr Fill(Colour first, Colour last, bool across = false)
      : from(first), to(last), sideways(across) {}
};

}  // namespace orbcade::gfx
