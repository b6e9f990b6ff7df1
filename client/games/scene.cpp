#include "client/games/scene.hpp"

namespace orbcade::client {

CompactPage::CompactPage(const Stage& stage) : upright(stage.area.w < stage.area.h * 1.25F) {
  const gfx::Vec2 least = upright ? gfx::Vec2{360, 480} : gfx::Vec2{600, 340};
  view = {std::min(stage.ui.unit(), gfx::Transform::fit(least, stage.area).scale),
          stage.area.corner()};
  area = view.to_local(stage.area);
}

}  // namespace orbcade::client
