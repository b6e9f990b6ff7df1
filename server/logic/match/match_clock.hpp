// Turns real time into a match's ticks, through holds, pauses and the server's own stalls.
#pragma once

#include "common/core/clock.hpp"
#include "common/core/tick.hpp"

namespace orbcade::server {

// It starts out paused.
class MatchClock {
 public:
  MatchClock(Tick start, double speed);

  double ticks(Instant now) const { return clock_.ticks(paused_ ? clock_.since : now); }
  // What a seat's lag is measured from.
  Tick at_real_pace(Instant now) const;
  // Both are Instant::max() while paused.
  Instant time_of(Tick tick) const;
  Instant time_at_real_pace(Tick tick) const;

  bool paused() const { return paused_; }
  bool is_running(Instant now) const { return !paused_ && now >= clock_.since; }
  Duration hold_left(Instant now) const;
  void pause(Instant now);
  // Starts the clock at `start` or up to 4 ms later, so that many matches share one wake.
  void run_from(Instant start);
  // The server stalled from `since` until now. The clock is set back to that moment and held
  // briefly, which makes clients reset their own clocks.
  void slip(Instant since, Instant now);
  // Lag is measured in real time from the match's furthest point. That differs from the clock
  // only when the clock runs fast, where no network could keep within the bound.
  void reached(Tick tick, Instant now);

 private:
  struct Line {
    Instant since;
    double start = 0;
    double ticks_per_real_second = 0;

    double ticks(Instant now) const;
    Instant time_of(double tick) const;
  };

  Line clock_;
  Line real_pace_;
  bool paused_ = true;
};

}  // namespace orbcade::server
