#include "client/session/client_clock.hpp"

#include <algorithm>
#include <utility>

namespace orbcade::session {
namespace {

// Beyond this it jumps ahead, or stands still; within it, it only runs a little fast or slow.
constexpr double max_drift_seconds = 0.2;
constexpr double max_slew = 0.1;
constexpr double drift_seconds_for_max_slew = 0.05;
// How far one late reading moves it, and how fast two computers' clocks may drift apart.
constexpr Duration max_yield = std::chrono::milliseconds(2);
constexpr int seconds_per_second_of_drift = 1000;

}  // namespace

void ClientClock::follow(const Reading& reading) {
  const Reading before = std::exchange(server_, reading);
  if (!reading.restarted && !before.paused) {
    const Duration between =
        from_seconds(std::max(0.0, reading.ticks - before.ticks) / (ticks_per_second * speed_));
    server_.from = std::min(
        reading.from, before.from + between + between / seconds_per_second_of_drift + max_yield);
  }
}

bool ClientClock::advance(Instant now, double elapsed_seconds, Tick last) {
  if (server_.paused || now < runs_from()) {
    return true;
  }
  const double rate = ticks_per_second * speed_;
  const double target = server_.ticks + to_seconds(now - runs_from()) * rate;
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

}  // namespace orbcade::session
