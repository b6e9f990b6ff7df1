#include "client/engine/gfx/paint.hpp"

namespace orbcade::gfx {
namespace {

// In a smaller sprite, a detail could slip between the first samples.
constexpr int least_adaptive_side = 48;
// Of 255: neighbours that differ by more have an edge between them.
constexpr int edge_contrast = 14;

Colour supersample(const Painter& painter, Vec2 pixel, Vec2 size, int samples) {
  Colour sum = transparent;
  float cover = 0;
  const auto steps = static_cast<float>(samples);
  for (int down = 0; down < samples; ++down) {
    for (int across = 0; across < samples; ++across) {
      const Vec2 at = pixel + (Vec2{across, down} + Vec2{0.5F, 0.5F}) / steps;
      const Colour c = painter({at.x / size.x * 2 - 1, at.y / size.y * 2 - 1});
      sum = {sum.r + c.r * c.a, sum.g + c.g * c.a, sum.b + c.b * c.a, 0,
             sum.additive + c.additive * c.a};
      cover += c.a;
    }
  }
  if (cover <= 0) {
    return transparent;
  }
  return {sum.r / cover, sum.g / cover, sum.b / cover, cover / (steps * steps),
          sum.additive / cover};
}

bool contrasts(std::uint32_t first, std::uint32_t second) {
  for (int shift = 0; shift < 32; shift += 8) {
    const int step =
        static_cast<int>(first >> shift & 0xff) - static_cast<int>(second >> shift & 0xff);
    if (std::abs(step) > edge_contrast) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<std::uint32_t> paint(const Painter& painter, int columns, int rows, int samples) {
  const auto pixel = [&](int x, int y, int count) {
    return premultiply(supersample(painter, {x, y}, {columns, rows}, count), 1);
  };
  const bool adaptive = samples > 1 && std::min(columns, rows) >= least_adaptive_side;
  std::vector<std::uint32_t> rough;
  rough.reserve(static_cast<std::size_t>(columns) * rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      rough.push_back(pixel(x, y, adaptive ? 1 : samples));
    }
  }
  if (!adaptive) {
    return rough;
  }
  std::vector<std::uint32_t> smooth = rough;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const auto differs = [&](int across, int down) {
        const int other =
            std::clamp(y + down, 0, rows - 1) * columns + std::clamp(x + across, 0, columns - 1);
        return contrasts(rough[y * columns + x], rough[other]);
      };
      if (differs(-1, 0) || differs(1, 0) || differs(0, -1) || differs(0, 1)) {
        smooth[y * columns + x] = pixel(x, y, samples);
      }
    }
  }
  return smooth;
}

}  // namespace orbcade::gfx
