// Gamepads, through SDL and its database of where each model has its buttons.
#pragma once

#include <array>
#include <vector>

#include "client/engine/ui/gamepads.hpp"

union SDL_Event;

namespace orbcade::client {

class Pads {
 public:
  Pads();
  ~Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;

  // Adds what has happened since the last call. Pads may come and go at any time.
  void read(Instant now, std::vector<ui::Event>& events);
  bool any() const;
  // A pad that has no motors stays still.
  void rumble(const ui::Rumble& rumble) const;

 private:
  static constexpr int vacant = -1;

  void open(int device, Instant now, std::vector<ui::Event>& events);
  void read_axis(unsigned slot, int axis, int value, Instant now, std::vector<ui::Event>& events);
  void read_event(const SDL_Event& event, Instant now, std::vector<ui::Event>& events);

  // SDL's id of the pad in each slot.
  std::array<int, ui::Gamepads::max_pads> slots_{};
  ui::Gamepads pads_;
};

}  // namespace orbcade::client
