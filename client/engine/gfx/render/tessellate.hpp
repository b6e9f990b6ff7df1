// The fallback for drivers without shaders: a quad's distance field, rebuilt as triangles.
#pragma once

#include "client/engine/gfx/draw_list.hpp"

namespace orbcade::gfx {

struct FlatVertex {
  Vec2 position;
  Vec2 texel;
  std::uint32_t colour = 0;
};

void tessellate(const Quad& quad, std::vector<FlatVertex>& triangles);

}  // namespace orbcade::gfx
