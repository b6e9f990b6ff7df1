// Where the table and its controls stand on this screen. On an upright one, the table stands too.
#pragma once

#include "client/games/pool/scene/layout.hpp"
#include "client/games/scene.hpp"

namespace orbcade::client::pool {

struct Page {
  Page() = default;
  explicit Page(const Stage& stage);

  // Between the table's coordinates and the page's.
  Vec2 from_table(Vec2 point) const;
  Vec2 to_table(Vec2 point) const;
  Rect bed() const;
  Vec2 spare_slot(int ball) const;

  gfx::Transform view;   // from the page to pixels
  gfx::Transform table;  // to the page, before it is turned about its centre
  bool compact = false;
  bool turned = false;
  Rect header = header_area;
  Rect footer = footer_area;
  Rect power = power_area;
  Rect spin = spin_area;
  Rect fine_aim = fine_aim_area;
  Rect spare = spare_area;
  Rect more;  // the button that stands for a wide screen's row of them
};

}  // namespace orbcade::client::pool
