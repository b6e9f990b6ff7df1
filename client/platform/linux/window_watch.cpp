#include "client/platform/desktop/window_watch.hpp"

#include <poll.h>

#include <clocale>

#include <utility>

#include "client/platform/desktop/system.hpp"

// Last, because of its macros.
#include <X11/Xlib.h>

namespace orbcade::client {

bool os::has_display() {
  // Xlib composes letters from dead keys, and reaches an input method, only with these.
  std::setlocale(LC_CTYPE, "");
  XSetLocaleModifiers("");
  // Left open: an X server may reset when its last client leaves, just as SFML connects.
  static Display* const display = XOpenDisplay(nullptr);
  return display != nullptr;
}

// A connection of its own gets its own copy of the window's events.
struct WindowWatch::Parts {
  std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(nullptr), XCloseDisplay};
  bool unmapped = false;
  bool covered = false;
  bool damaged = true;
};

WindowWatch::WindowWatch(sf::WindowHandle window) : parts_(std::make_unique<Parts>()) {
  if (parts_->display) {
    XSelectInput(parts_->display.get(), window,
                 StructureNotifyMask | VisibilityChangeMask | ExposureMask | FocusChangeMask |
                     KeyPressMask | PointerMotionMask);
    XSync(parts_->display.get(), False);
  }
}

bool WindowWatch::update() {
  bool stirred = false;
  while (parts_->display && XPending(parts_->display.get()) > 0) {
    XEvent event;
    XNextEvent(parts_->display.get(), &event);
    stirred = true;
    if (event.type == MapNotify || event.type == UnmapNotify) {
      parts_->unmapped = event.type == UnmapNotify;
    } else if (event.type == VisibilityNotify) {
      parts_->covered = event.xvisibility.state == VisibilityFullyObscured;
    }
    parts_->damaged |= event.type == Expose || event.type == MapNotify;
  }
  return stirred;
}

bool WindowWatch::hidden() const {
  return parts_->unmapped || parts_->covered;
}

bool WindowWatch::take_damage() {
  return std::exchange(parts_->damaged, false);
}

void WindowWatch::wait(Duration longest) const {
  pollfd news{parts_->display ? XConnectionNumber(parts_->display.get()) : -1, POLLIN, 0};
  poll(&news, 1, static_cast<int>(to_milliseconds(longest)));
}

WindowWatch::~WindowWatch() = default;

}  // namespace orbcade::client
