#include "client/engine/gfx/render/tessellate.hpp"

#include "client/engine/effects/easing.hpp"
#include "common/core/fixed_list.hpp"

namespace orbcade::gfx {
namespace {

constexpr int max_corner_steps = 10;
using Contour = FixedList<FlatVertex, 4 * (max_corner_steps + 1)>;

std::uint32_t blend_packed(std::uint32_t from, std::uint32_t to, float share, float opacity) {
  std::uint32_t result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const float part = mix(static_cast<float>(from >> shift & 0xff),
                           static_cast<float>(to >> shift & 0xff), ease::unit(share));
    result |= static_cast<std::uint32_t>(part * opacity) << shift;
  }
  return result;
}

// The line at a distance outside the shape's edge.
Contour contour_at(const Quad& quad, float distance, float opacity) {
  const auto [half_x, half_y, corner, stroke] = quad[0].shape;
  const Vec2 half{std::max(0.0F, half_x + distance), std::max(0.0F, half_y + distance)};
  const float radius = std::clamp(corner + distance, 0.0F, std::min(half.x, half.y));
  const int steps = std::clamp(static_cast<int>(std::sqrt(corner) * 1.5F), 1, max_corner_steps);
  const Vec2 reach = quad[2].local;
  const bool sideways = quad[0].colour != quad[1].colour;
  Contour contour;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 pivot{(half.x - radius) * (quarter == 0 || quarter == 3 ? 1.0F : -1.0F),
                     (half.y - radius) * (quarter < 2 ? 1.0F : -1.0F)};
    for (int step = 0; step <= steps; ++step) {
      const float turns = static_cast<float>(quarter * steps + step) / static_cast<float>(steps);
      const Vec2 local = pivot + heading(turns * pi / 2) * radius;
      const Vec2 share{(local.x / reach.x + 1) / 2, (local.y / reach.y + 1) / 2};
      contour.push_back(
          {quad[0].position + (quad[1].position - quad[0].position) * share.x +
               (quad[3].position - quad[0].position) * share.y,
           quad[0].texel,
           blend_packed(quad[0].colour, quad[2].colour, sideways ? share.x : share.y, opacity)});
    }
  }
  return contour;
}

void join(const Contour& outer, const Contour& inner, std::vector<FlatVertex>& triangles) {
  for (std::size_t i = 0; i < outer.size(); ++i) {
    const std::size_t next = (i + 1) % outer.size();
    triangles.insert(triangles.end(),
                     {outer[i], outer[next], inner[i], inner[i], outer[next], inner[next]});
  }
}

}  // namespace

void tessellate(const Quad& quad, std::vector<FlatVertex>& triangles) {
  const auto [half_x, half_y, corner, stroke] = quad[0].shape;
  if (half_x >= boundless) {
    for (const std::size_t i : {0U, 1U, 2U, 0U, 2U, 3U}) {
      triangles.push_back({quad[i].position, quad[i].texel, quad[i].colour});
    }
    return;
  }
  // A straight ramp looks as wide as the shader's curve when it is a little narrower.
  const float fringe = 0.4F / quad[0].edge[0];
  const Contour solid = contour_at(quad, -std::min(fringe, stroke / 2), 1);
  join(contour_at(quad, fringe, 0), solid, triangles);
  if (stroke >= std::min(half_x, half_y)) {
    for (std::size_t i = 1; i + 1 < solid.size(); ++i) {
      triangles.insert(triangles.end(), {solid[0], solid[i], solid[i + 1]});
    }
    return;
  }
  const Contour inner = contour_at(quad, std::min(fringe - stroke, -stroke / 2), 1);
  join(solid, inner, triangles);
  join(inner, contour_at(quad, -stroke - fringe, 0), triangles);
}

}  // namespace orbcade::gfx
