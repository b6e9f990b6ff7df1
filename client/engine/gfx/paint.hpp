// Colours and painted sprites as premultiplied RGBA bytes, red lowest.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::gfx {

inline std::uint32_t premultiply(const Colour& colour, float opacity) {
  const auto bounded = [](float part) { return part > 0 ? std::min(part, 1.0F) : 0; };
  const float alpha = bounded(colour.a * opacity) * 255;
  const auto byte = [&](float part) {
    return static_cast<std::uint32_t>(std::lrint(bounded(part) * alpha));
  };
  return byte(colour.r) | byte(colour.g) << 8 | byte(colour.b) << 16 |
         byte(1 - colour.additive) << 24;
}

// Row by row, with `samples` squared samples in each pixel that needs them.
std::vector<std::uint32_t> paint(const Painter& painter, int columns, int rows, int samples);

}  // namespace orbcade::gfx
