// Where things are on the wide pool screen, which is designed at 1280 by 720. A compact screen
// draws the table in the same coordinates, and moves it: see page.hpp.
#pragma once

#include "client/engine/gfx/geometry.hpp"
#include "common/games/pool/rules/state.hpp"

namespace orbcade::client::pool {

namespace rules = ::orbcade::pool;
using gfx::Rect;
using gfx::Vec2;
// A place on the table in metres, with y up.
using Place = rules::Vec2;

inline constexpr Vec2 design_size{1280, 720};
inline constexpr double units_per_metre = 372;
inline constexpr Vec2 table_centre{640, 374};
inline constexpr Place cloth_centre{rules::table_length / 2, rules::table_width / 2};
inline constexpr double rail_width = 0.135;  // with the cushion

constexpr float on_screen(double metres) {
  return static_cast<float>(metres * units_per_metre);
}
constexpr Vec2 on_screen(Place place) {
  return table_centre +
         Vec2{on_screen(place.x - cloth_centre.x), on_screen(cloth_centre.y - place.y)};
}
constexpr Place on_table(Vec2 point) {
  const Vec2 offset = point - table_centre;
  return cloth_centre + Place{offset.x, -offset.y} * (1 / units_per_metre);
}

inline constexpr float ball_size = on_screen(rules::ball_radius);
// Inside the cushion noses, and outside the rails.
inline constexpr Rect bed_area =
    Rect::around(table_centre, {on_screen(rules::table_length), on_screen(rules::table_width)});
inline constexpr Rect table_area = bed_area.inset(-on_screen(rail_width));

inline constexpr Rect header_area{table_area.x, 10, table_area.w, 68};
inline constexpr Rect footer_area{22, 672, 1236, 38};
inline constexpr Rect power_area{40, 190, 38, 368};
inline constexpr Rect spin_area{1179, 168, 84, 84};
inline constexpr Rect elevation_area{1179, 312, 84, 84};
inline constexpr Rect fine_aim_area{1203, 456, 36, 140};

// In practice, the balls that are off the table wait here.
inline constexpr Rect spare_area{header_area.right() - 404, 24, 404, 40};

}  // namespace orbcade::client::pool
