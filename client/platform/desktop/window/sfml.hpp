// All that the game asks of SFML, whose versions 2.5, 2.6 and 3 differ only behind this.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "client/engine/ui/event.hpp"
#include "client/platform/desktop/window/window.hpp"

namespace orbcade::client::sfml {

struct Event {
  enum class Kind : std::uint8_t { other, input, closed, resized, focus_gained, focus_lost };

  Kind kind = Kind::other;
  // A key that writes a character is Key::none here, since SFML 2.5 does not know its place.
  ui::Event input;
};

// Each has an OpenGL 3.3 context, and throws std::runtime_error if the driver has none.
class Window {
 public:
  // With no size, it fills the screen.
  explicit Window(std::optional<WindowSize> size);
  ~Window();

  std::uintptr_t handle() const;
  WindowSize size() const;
  void move_to(int x, int y);
  void set_icon(unsigned side, std::span<const std::uint8_t> pixels);
  void set_vsync(bool on);
  std::optional<Event> next_event();
  void activate();
  void show_frame();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

class HiddenContext {
 public:
  HiddenContext();
  ~HiddenContext();

  void activate();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Zero where the display does not say.
WindowSize desktop_size();

std::string read_clipboard();
void write_clipboard(std::string_view text);

}  // namespace orbcade::client::sfml
