#include "server/logic/context/load_monitor.hpp"

#include <algorithm>
#include <numeric>

namespace orbcade::server {
namespace {

constexpr int seconds_judged = 3;
// Below this share of a core, lateness is some other program's doing, and refusing would not help.
constexpr double least_busy_to_be_late = 0.25;

}  // namespace

LoadMonitor::Second& LoadMonitor::turn_to(Instant now) {
  if (now - present_end_ >= std::chrono::seconds(seconds_.size())) {
    seconds_ = {};
    present_end_ = now + std::chrono::seconds(1);
  }
  for (; now >= present_end_; present_end_ += std::chrono::seconds(1)) {
    std::shift_right(seconds_.begin(), seconds_.end(), 1);
    seconds_.front() = {};
  }
  return seconds_.front();
}

void LoadMonitor::note_wake(Instant now, Duration lateness) {
  Second& present = turn_to(now);
  ++present.wakes;
  present.late_wakes += lateness > most_lateness ? 1 : 0;
}

void LoadMonitor::note_work(Instant now, Duration work) {
  turn_to(now).work += work;
}

void LoadMonitor::note_admitted(Instant now) {
  ++turn_to(now).growth;
}

void LoadMonitor::note_closed(Instant now) {
  --matches_;
  --turn_to(now).growth;
}

double LoadMonitor::busy(Instant now) {
  turn_to(now);
  return to_seconds(
      std::min_element(seconds_.begin() + 1, seconds_.begin() + 1 + seconds_judged,
                       [](const Second& one, const Second& other) { return one.work < other.work; })
          ->work);
}

bool LoadMonitor::is_overloaded(Instant now) {
  double measured = busy(now);
  // Stay overloaded through a brief lull: a waiting crowd would fill it with matches that cannot be
  // stopped again.
  if (std::ranges::any_of(seconds_, &Second::was_overloaded)) {
    measured = to_seconds(std::ranges::max(seconds_, {}, &Second::work).work);
  }
  const int growth = std::accumulate(seconds_.begin(), seconds_.end(), 0,
                                     [](int sum, const Second& one) { return sum + one.growth; });
  const bool late = measured >= least_busy_to_be_late &&
                    std::all_of(seconds_.begin() + 1, seconds_.begin() + 1 + seconds_judged,
                                [](const Second& one) { return one.late_wakes * 10 > one.wakes; });
  const bool overloaded =
      matches_ >= fewest_matches && (late || measured + growth * new_match_share >= most_busy);
  seconds_.front().was_overloaded |= overloaded;
  return overloaded;
}

Instant LoadMonitor::staggered(Instant start) {
  constexpr Duration period = std::chrono::milliseconds(100);
  constexpr Duration step = std::chrono::milliseconds(4);
  if (matches_ < fewest_matches) {
    return start;
  }
  stagger_ = (stagger_ + step) % period;
  return start + (period + stagger_ - start.time_since_epoch() % period) % period;
}

}  // namespace orbcade::server
