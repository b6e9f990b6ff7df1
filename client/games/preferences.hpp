// The player's settings that games must honour.
#pragma once

namespace orbcade::client {

struct Preferences {
  // A held key repeats after the delay, and then at each interval.
  int repeat_delay_ticks = 8;
  int repeat_interval_ticks = 2;
  bool reduced_motion = false;    // no shake, few particles
  bool reduced_flashing = false;  // fade where you would blink or flash
  bool colour_shapes = false;     // gfx::draw_colour_shape on each piece

  bool operator==(const Preferences&) const = default;
};

}  // namespace orbcade::client
