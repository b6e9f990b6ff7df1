// Easing curves. Each clamps its argument to 0..1.
#pragma once

#include "client/engine/gfx/geometry.hpp"

namespace orbcade::gfx::ease {

constexpr float unit(float t) {
  return std::clamp(t, 0.0F, 1.0F);
}
// How far `value` has come from `from` to `to`.
constexpr float between(float value, float from, float to) {
  return unit((value - from) / (to - from));
}
constexpr float in(float t) {
  return unit(t) * unit(t) * unit(t);
}
constexpr float out(float t) {
  return 1 - in(1 - t);
}
constexpr float smooth(float t) {
  return unit(t) * unit(t) * (3 - 2 * unit(t));
}
// Overshoots by a tenth, then settles.
constexpr float out_back(float t) {
  const float left = unit(t) - 1;
  return 1 + left * left * (2.7F * left + 1.7F);
}
// From 0 up to 1 and back.
constexpr float arch(float t) {
  return 4 * unit(t) * (1 - unit(t));
}
// A swing about 0 that dies away.
inline float wobble(float t, float swings = 3) {
  return std::sin(unit(t) * swings * 2 * pi) * (1 - unit(t)) * (1 - unit(t));
}
// Closes on a target at the same pace whatever the frame rate. `rate` is per second.
inline float approach(float value, float target, float rate, float seconds) {
  return mix(target, value, std::exp(-rate * seconds));
}

}  // namespace orbcade::gfx::ease
