// Turns SFML's keyboard, mouse and gamepad events into the game's own.
#pragma once

#include <SFML/Window/Event.hpp>
#include <bitset>
#include <vector>

#include "client/engine/ui/gamepads.hpp"

namespace orbcade::client {

class Devices {
 public:
  void read(const sf::Event& event, Instant now, std::vector<ui::Event>& events);
  // A held direction on a gamepad repeats, as a key does.
  void repeat(Instant now, std::vector<ui::Event>& events) { pads_.repeat(now, events); }

 private:
  void read_key(const sf::Event& event, std::vector<ui::Event>& events);

  std::bitset<sf::Keyboard::KeyCount> keys_down_;
  ui::Gamepads pads_;
};

}  // namespace orbcade::client
