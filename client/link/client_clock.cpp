#include "client/link/client_clock.hpp"

#include <algorithm>

namespace orbcade::link {
namespace {

// Beyond this it jumps ahead, or stands still; within it, it only runs a little fast or slow.
constexpr double max_drift_seconds = 0.2;
constexpr double max_slew = 0.1;
constexpr double drift_seconds_for_max_slew = 0.05;

}  // namespace

bool ClientClock::advance(Instant now, double elapsed_seconds, Tick last) {
  if (server_.paused || now < server_.from) {
    return true;
  }
  const double rate = ticks_per_second * speed_;
  const double target = server_.ticks + to_seconds(now - server_.from) * rate;
  const double behind = (target - position_) / rate - elapsed_seconds;
  double next = position_;
  if (behind > max_drift_seconds) {
    next = target;
  } else if (behind > -max_drift_seconds) {
    const double slew = max_slew * std::clamp(behind / drift_seconds_for_max_slew, -1.0, 1.0);
    next = std::min(position_ + elapsed_seconds * rate * (1 + slew),
                    target + max_drift_seconds * rate);
  }
  const double limit = number(last) + 0.999;
  position_ = std::max(position_, std::min(next, limit));
  return next <= limit;
}

}  // namespace orbcade::link
