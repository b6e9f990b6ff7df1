#include "client/platform/desktop/window_watch.hpp"

#include <thread>
#include <utility>

#ifdef ORBCADE_X11
#include <X11/Xlib.h>
#include <poll.h>
#endif

namespace orbcade::client {

#ifdef ORBCADE_X11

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

#else

struct WindowWatch::Parts {
  Instant painted;
};

WindowWatch::WindowWatch(sf::WindowHandle /*window*/) : parts_(std::make_unique<Parts>()) {}

bool WindowWatch::update() {
  return true;
}

bool WindowWatch::hidden() const {
  return false;
}

bool WindowWatch::take_damage() {
  const bool due = Clock::now() - parts_->painted > std::chrono::seconds(2);
  parts_->painted = due ? Clock::now() : parts_->painted;
  return due;
}

void WindowWatch::wait(Duration longest) const {
  std::this_thread::sleep_for(longest);
}

#endif

WindowWatch::~WindowWatch() = default;

}  // namespace orbcade::client
