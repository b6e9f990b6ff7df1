// What SFML does not tell of a window: whether anybody can see it, and when it needs repainting.
#pragma once

#include <SFML/Window/WindowHandle.hpp>
#include <memory>

#include "common/core/clock.hpp"

namespace orbcade::client {

class WindowWatch {
 public:
  explicit WindowWatch(sf::WindowHandle window);
  ~WindowWatch();

  // Call it before the next two. True if the player's keys or pointer have stirred.
  bool update();
  // Minimised, on another desktop, or wholly covered.
  bool hidden() const;
  bool take_damage();
  // Returns early at a key or a move of the pointer, though not at a click or a gamepad.
  void wait(Duration longest) const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::client
