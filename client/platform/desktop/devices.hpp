// Turns SFML's keyboard and mouse events into the game's own.
#pragma once

#include <SFML/Window/Event.hpp>
#include <bitset>
#include <vector>

#include "client/engine/ui/event.hpp"

namespace orbcade::client {

class Devices {
 public:
  void read(const sf::Event& event, std::vector<ui::Event>& events);

 private:
  void read_key(const sf::Event& event, std::vector<ui::Event>& events);

  std::bitset<sf::Keyboard::KeyCount> keys_down_;
};

}  // namespace orbcade::client
