// The one look: palette, corner radii and the direction of the light.
#pragma once

#include <array>

#include "client/engine/gfx/colour.hpp"

namespace orbcade::gfx::theme {

inline constexpr Colour night = rgb(0x0a0d1f);
inline constexpr Colour well = rgb(0x0c1026);  // sunken: boards and fields
inline constexpr Colour panel = rgb(0x181d3a);
inline constexpr Colour raised = rgb(0x293059);  // buttons
inline constexpr Colour edge = rgb(0xaab8ff, 0.14F);
inline constexpr Colour text = rgb(0xf3f5ff);
inline constexpr Colour muted = rgb(0xa3acd6);
inline constexpr Colour faint = rgb(0x6d76a3);
inline constexpr Colour accent = rgb(0x62d0ff);
inline constexpr Colour good = rgb(0x4fe0a0);
inline constexpr Colour gold = rgb(0xffcf4d);
inline constexpr Colour danger = rgb(0xff5d73);

// Piece colours differ in lightness as well as hue, so that they stay apart under colour blindness.
inline constexpr Colour red = rgb(0xe8354d);
inline constexpr Colour green = rgb(0x3fdca0);
inline constexpr Colour blue = rgb(0x2a62f0);
inline constexpr Colour yellow = rgb(0xffe83d);
inline constexpr Colour purple = rgb(0xd68cff);
inline constexpr Colour orange = rgb(0xff9420);
inline constexpr Colour snow = rgb(0xf4f7ff);
inline constexpr Colour coal = rgb(0x3a3f55);
inline constexpr std::array pieces{red, green, blue, yellow, purple, orange, snow, coal};

inline constexpr std::array seats{accent, rgb(0xff7a8a), gold, rgb(0xb78cff)};

inline constexpr float panel_radius = 18;
inline constexpr float control_radius = 12;

// Towards the light, which is up and to the left. Shadows fall the other way.
inline constexpr Vec2 light{-0.5F, -0.866F};

}  // namespace orbcade::gfx::theme
