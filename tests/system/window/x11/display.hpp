// What no small program does to a display, or asks of it.
#pragma once

#include <chrono>
#include <string>

namespace orbcade::testing {

// The root then names a manager's window that is gone.
void leave_traces_of_a_window_manager(const std::string& display);

void start_screen_saver_after_a_second(const std::string& display);
// Or has started.
bool screen_saver_starts(const std::string& display, std::chrono::seconds patience);

}  // namespace orbcade::testing
