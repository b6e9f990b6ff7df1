// Turns what gamepads report into events: a stick with a dead zone, and directions that repeat.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "client/engine/ui/event.hpp"
#include "common/core/clock.hpp"

namespace orbcade::ui {

class Gamepads {
 public:
  static constexpr unsigned max_pads = 8;
  enum class Axis : std::uint8_t { stick_x, stick_y, cross_x, cross_y };

  static constexpr unsigned button_count = 12;

  // `id` is below max_pads, and `vendor` is the maker's USB id.
  void plug(unsigned id, unsigned vendor);
  // Buttons are in the order of Key, from pad_a.
  void read_button(unsigned id, unsigned button, bool down, std::vector<Event>& events);
  // `lean` is from -1 to 1, right and down. An axis counts once it has been seen at rest, since
  // some devices that are listed as pads lean for ever.
  void read_axis(unsigned id, Axis axis, float lean, Instant now, std::vector<Event>& events);
  // Releases whatever it held.
  void unplug(unsigned id, Instant now, std::vector<Event>& events);
  // A held direction repeats, as a key does.
  void repeat(Instant now, std::vector<Event>& events);
  // Of the pad that events give that number.
  std::optional<unsigned> id_of(int number) const;

 private:
  struct Pad {
    bool seen = false;
    int number = 0;
    gfx::Vec2 stick;
    gfx::Vec2 hat;
    std::array<bool, 4> directions{};
    std::bitset<button_count> buttons;
    std::bitset<4> rested;
    PadMake make = PadMake::xbox;
    Instant next_repeat;
  };

  Pad& pad(unsigned id);

  std::array<Pad, max_pads> pads_;
};

}  // namespace orbcade::ui
