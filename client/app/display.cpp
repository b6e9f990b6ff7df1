#include "client/app/display.hpp"

namespace orbcade::client {

Display::Fit Display::fit(gfx::Vec2 pixels, float zoom) const {
  constexpr gfx::Vec2 wide_room{1120, 720};
  constexpr float narrowest = 360;
  constexpr float broadest = 520;
  const float wide_unit = std::min(pixels.x / wide_room.x, pixels.y / wide_room.y);
  // Any smaller, and a row is less than a fingertip, or the text is hard to read.
  if (wide_unit >= (coarse ? 0.96F : 0.62F) * pixel_ratio) {
    return {wide_unit * zoom};
  }
  const float side = std::min(pixels.x, pixels.y);
  const float unit = std::clamp(pixel_ratio, side / broadest, side / narrowest);
  // A flat screen has two columns, which need some width.
  return {unit, pixels.x > pixels.y && pixels.x / unit >= 600 ? ui::Form::flat : ui::Form::upright};
}

}  // namespace orbcade::client
