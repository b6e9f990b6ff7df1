// The one place that asks the system about scheduling.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

#include "common/core/clock.hpp"

namespace orbcade {

// On Linux each thread has a niceness of its own.
inline void lower_thread_priority() {
  constexpr int steps = 5;
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + steps);
}

inline Duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace orbcade
