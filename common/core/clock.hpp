// Real time, for everything outside the rules. Logic takes an Instant as an argument and never
// reads a clock, so that tests can supply their own.
#pragma once

#include <chrono>

namespace orbcade {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Duration = Clock::duration;

constexpr double to_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

constexpr Duration from_seconds(double seconds) {
  return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

constexpr std::int64_t to_milliseconds(Duration duration) {
  return std::chrono::ceil<std::chrono::milliseconds>(duration).count();
}

}  // namespace orbcade
