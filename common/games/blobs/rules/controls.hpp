// Turns key presses into what a pair does on each tick: buffering and auto-repeat.
#pragma once

#include "common/games/blobs/rules/state.hpp"

namespace orbcade::blobs {

// More buffered presses than these could not take a pair anywhere new.
inline constexpr int max_buffered_shifts = columns - 1;
inline constexpr int max_buffered_turns = 3;

struct Intent {
  int shift = 0;
  int turn = 0;
  bool soft_drop = false;
};

void press(Controls& controls, Key key);
void release(Controls& controls, Key key);
void forget_presses(Controls& controls);

// For a tick with a pair to steer. It takes one buffered press of each sort.
Intent take_intent(Controls& controls);
// For a tick without one: a held key still counts down to its first repeat.
void charge_repeat(Controls& controls);

}  // namespace orbcade::blobs
