// Jobs on threads.
#pragma once

#include <functional>

namespace orbcade {

// Runs it soon, on one of a few threads. Work that has not begun when the program ends is dropped.
void run_in_background(std::function<void()> work);

}  // namespace orbcade
