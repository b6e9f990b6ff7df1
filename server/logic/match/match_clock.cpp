#include "server/logic/match/match_clock.hpp"

#include <algorithm>

#include "common/protocol/limits.hpp"

namespace orbcade::server {

double MatchClock::Line::ticks(Instant now) const {
  return start + std::max(0.0, to_seconds(now - since)) * ticks_per_real_second;
}

Instant MatchClock::Line::time_of(double tick) const {
  // A microsecond more, so that rounding never wakes a match just short of its tick.
  return since + from_seconds((tick - start) / ticks_per_real_second + 1e-6);
}

MatchClock::MatchClock(Tick start, double speed)
    : clock_{{}, static_cast<double>(number(start)), ticks_per_second * speed},
      real_pace_{{}, clock_.start, ticks_per_second} {}

Tick MatchClock::at_real_pace(Instant now) const {
  return Tick{static_cast<int>(real_pace_.ticks(paused_ ? real_pace_.since : now))};
}

Instant MatchClock::time_of(Tick tick) const {
  return paused_ ? Instant::max() : clock_.time_of(number(tick));
}

Instant MatchClock::time_at_real_pace(Tick tick) const {
  return paused_ ? Instant::max() : real_pace_.time_of(number(tick));
}

Duration MatchClock::hold_left(Instant now) const {
  return paused_ ? Duration{} : std::max(Duration{}, clock_.since - now);
}

void MatchClock::pause(Instant now) {
  if (!paused_) {
    clock_.start = clock_.ticks(now);
    real_pace_.start = real_pace_.ticks(now);
    paused_ = true;
  }
}

void MatchClock::run_from(Instant start) {
  // The grid divides the update interval, so if the first update lies on it, all do.
  constexpr Duration grid = std::chrono::milliseconds(4);
  const Tick update = protocol::next_update(Tick{static_cast<int>(clock_.start)});
  clock_.since = start;
  clock_.since += (grid - clock_.time_of(number(update)).time_since_epoch() % grid) % grid;
  real_pace_.since = clock_.since;
  paused_ = false;
}

void MatchClock::slip(Instant since, Instant now) {
  if (!paused_) {
    const Duration hold = std::max<Duration>(hold_left(since), std::chrono::milliseconds(1));
    pause(since);
    run_from(now + hold);
  }
}

void MatchClock::reached(Tick tick, Instant now) {
  if (!paused_ && number(tick) > real_pace_.ticks(now)) {
    real_pace_.start = number(tick);
    real_pace_.since = std::max(now, real_pace_.since);
  }
}

}  // namespace orbcade::server
