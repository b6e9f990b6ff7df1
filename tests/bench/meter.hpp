// The CPU time of this process, and of another.
#pragma once

#include <ctime>
#include <optional>
#include <stdexcept>

#include "common/core/clock.hpp"

namespace orbcade::bench {

inline double own_cpu_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double cpu_seconds_for(const auto& work) {
  const double began = own_cpu_seconds();
  work();
  return own_cpu_seconds() - began;
}

// Of all its threads, the kernel's share included. Nothing if it has ended.
inline std::optional<double> cpu_seconds(int process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    return std::nullopt;
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// The share of a core that a process takes from now on.
class Meter {
 public:
  explicit Meter(int process) : process_(process) {}
  double cores() const { return (used() - used_before_) / to_seconds(Clock::now() - start_); }

 private:
  double used() const {
    if (const std::optional<double> seconds = cpu_seconds(process_)) {
      return *seconds;
    }
    throw std::runtime_error("a process ended while it was being measured");
  }

  int process_;
  Instant start_ = Clock::now();
  double used_before_ = used();
};

}  // namespace orbcade::bench
