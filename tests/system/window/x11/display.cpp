#include "tests/system/window/x11/display.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/extensions/scrnsaver.h>
#include <poll.h>

#include <memory>

namespace orbcade::testing {
namespace {

std::unique_ptr<Display, int (*)(Display*)> open_display(const std::string& name) {
  return {XOpenDisplay(name.c_str()), XCloseDisplay};
}

}  // namespace

void leave_traces_of_a_window_manager(const std::string& display) {
  const auto x = open_display(display);
  const Window root = DefaultRootWindow(x.get());
  const Window gone = 0x7fffff;
  XInternAtom(x.get(), "_NET_SUPPORTED", False);
  XChangeProperty(x.get(), root, XInternAtom(x.get(), "_NET_SUPPORTING_WM_CHECK", False), XA_WINDOW,
                  32, PropModeReplace, reinterpret_cast<const unsigned char*>(&gone), 1);
}

void start_screen_saver_after_a_second(const std::string& display) {
  XSetScreenSaver(open_display(display).get(), 1, 0, DefaultBlanking, DefaultExposures);
}

bool screen_saver_starts(const std::string& display, std::chrono::seconds patience) {
  const auto x = open_display(display);
  const auto is_on = [&x] {
    XScreenSaverInfo info{};
    XScreenSaverQueryInfo(x.get(), DefaultRootWindow(x.get()), &info);
    return info.state == ScreenSaverOn;
  };
  XScreenSaverSelectInput(x.get(), DefaultRootWindow(x.get()), ScreenSaverNotifyMask);
  pollfd news{ConnectionNumber(x.get()), POLLIN, 0};
  return is_on() ||
         (poll(&news, 1, static_cast<int>(std::chrono::milliseconds(patience).count())) > 0 &&
          is_on());
}

}  // namespace orbcade::testing
