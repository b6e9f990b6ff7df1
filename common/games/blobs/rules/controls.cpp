#include "common/games/blobs/rules/controls.hpp"

#include <algorithm>
#include <utility>

namespace orbcade::blobs {
namespace {

int take_one(int& presses) {
  const int direction = std::clamp(presses, -1, 1);
  presses -= direction;
  return direction;
}

}  // namespace

void press(Controls& controls, Key key) {
  if (key == Key::clockwise || key == Key::anticlockwise) {
    controls.turns = (controls.turns + (key == Key::clockwise ? 1 : -1)) % (max_buffered_turns + 1);
    return;
  }
  controls.held |= 1 << static_cast<int>(key);
  if (key == Key::down) {
    controls.drop = true;
    return;
  }
  controls.direction = key == Key::right ? 1 : -1;
  controls.repeat_in = controls.repeat_delay;
  controls.shifts =
      std::clamp(controls.shifts + controls.direction, -max_buffered_shifts, max_buffered_shifts);
}

void release(Controls& controls, Key key) {
  controls.held &= ~(1 << static_cast<int>(key));
  const int still_held =
      static_cast<int>(controls.holds(Key::right)) - static_cast<int>(controls.holds(Key::left));
  if (key != Key::down && still_held != controls.direction) {
    controls.direction = still_held;
    controls.repeat_in = still_held != 0 ? controls.repeat_delay : 0;
  }
}

void forget_presses(Controls& controls) {
  controls.shifts = 0;
  controls.turns = 0;
  controls.drop = false;
}

Intent take_intent(Controls& controls) {
  Intent intent{take_one(controls.shifts), take_one(controls.turns)};
  if (intent.shift == 0 && controls.direction != 0 && controls.repeat_in == 0) {
    intent.shift = controls.direction;
    controls.repeat_in = controls.repeat_interval;
  }
  charge_repeat(controls);
  // A held direction swallows a soft drop; a buffered shift only puts it off.
  if (controls.direction != 0) {
    controls.drop = false;
  } else if (intent.shift == 0) {
    intent.soft_drop = std::exchange(controls.drop, false) || controls.holds(Key::down);
  }
  return intent;
}

void charge_repeat(Controls& controls) {
  controls.repeat_in = std::max(controls.repeat_in - 1, 0);
}

}  // namespace orbcade::blobs
