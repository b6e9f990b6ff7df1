// Turns SFML's keyboard, mouse and gamepad events into the game's own.
#pragma once

#include <SFML/Window/Event.hpp>
#include <array>
#include <bitset>
#include <vector>

#include "client/engine/ui/event.hpp"
#include "common/core/clock.hpp"

namespace orbcade::client {

class Devices {
 public:
  void read(const sf::Event& event, Instant now, std::vector<ui::Event>& events);
  // A held direction on a gamepad repeats, as a key does.
  void repeat(Instant now, std::vector<ui::Event>& events);

 private:
  struct Pad {
    bool seen = false;
    int number = 0;
    gfx::Vec2 stick;
    gfx::Vec2 hat;
    std::array<bool, 4> directions{};
    std::bitset<sf::Joystick::ButtonCount> buttons;
    Instant next_repeat;
  };

  Pad& pad(unsigned id);
  void read_key(const sf::Event& event, std::vector<ui::Event>& events);
  void read_button(unsigned id, unsigned button, bool down, std::vector<ui::Event>& events);
  void read_axis(const sf::Event::JoystickMoveEvent& move, Instant now,
                 std::vector<ui::Event>& events);
  void unplug(unsigned id, Instant now, std::vector<ui::Event>& events);

  std::bitset<sf::Keyboard::KeyCount> keys_down_;
  std::array<Pad, sf::Joystick::Count> pads_;
};

}  // namespace orbcade::client
