// The window and the frame loop.
#pragma once

#include "client/app/launch.hpp"

namespace orbcade::client {

struct WindowSize {
  unsigned width = 0;
  unsigned height = 0;
};

// Returns when the player quits. With no size, it picks one to suit the desktop.
void run_window(const Launch& launch, std::optional<WindowSize> size);

}  // namespace orbcade::client
