// The garbage that waits above a board, as icons.
#pragma once

#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

inline constexpr Rect tray_area{0, -52, well_area.w, 42};

void draw_tray(const Stage& stage, const Sight& sight, Vec2 shake);

}  // namespace orbcade::client::blobs
