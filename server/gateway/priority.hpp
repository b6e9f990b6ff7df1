// The one place that asks the system about scheduling.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace orbcade::server {

// On Linux each thread has a niceness of its own.
inline void lower_thread_priority() {
  constexpr int steps = 5;
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + steps);
}

}  // namespace orbcade::server
