// Whether a thread has room for another match. Overloaded, a server refuses new matches so that
// the running ones stay on time.
#pragma once

#include <array>

#include "common/core/clock.hpp"

namespace orbcade::server {

class LoadMonitor {
 public:
  // Of a core. Beyond it, updates begin to queue behind each other, and behind logins and results.
  static constexpr double most_busy = 0.6;
  // With fewer matches than this, the load has another cause, and none is refused.
  static constexpr int fewest_matches = 50;
  // A second is strained if a tenth of its updates are later than this.
  static constexpr std::chrono::milliseconds most_lateness{5};
  // The share of a core assumed for a match that is too new to be measured. It errs high: a refused
  // player can ask again, but a running match cannot be shed.
  static constexpr double new_match_share = 1e-3;

  void note_wake(Instant now, Duration lateness);
  // The thread has worked this much more.
  void note_work(Instant now, Duration work);
  // A match is admitted some time before it is opened.
  void note_admitted(Instant now);
  void note_opened() { ++matches_; }
  void note_closed(Instant now);

  bool is_overloaded(Instant now);
  // On a crowded thread, up to 100 ms later: matches that start together would otherwise all want
  // their updates at the same moment, for as long as they last.
  Instant staggered(Instant start);
  // The share of a core that it has used in each of the last three seconds, at the least.
  double busy(Instant now);

 private:
  struct Second {
    Duration work{};
    int wakes = 0;
    int late_wakes = 0;
    int growth = 0;  // in matches
    bool was_overloaded = false;
  };

  Second& turn_to(Instant now);

  // The present one first. Three in a row must be strained, so a burst of logins refuses nothing;
  // the other two cover a new match's countdown.
  std::array<Second, 6> seconds_{};
  Instant present_end_;
  int matches_ = 0;
  Duration stagger_{};
};

}  // namespace orbcade::server
