#include "server/logic/match/line_quality.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/protocol/limits.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::server {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t least_round_trips = 3;
// Jitter stays under this, and a packet that had to be sent again does not.
constexpr int late_ticks = 10;
// Once may be a slow frame. Twice in this time is loss, and some packet will be lost twice.
constexpr Duration suspect_time = 30s;
constexpr Duration poor_time = 90s;
// Within this of the usual lag bound, once is enough.
constexpr int near_miss_ticks = 4;
// A client's lead on the server, the tick in which a click is played, and a frame at each end.
constexpr int click_margin_ticks = 7;
constexpr double jitter_allowance = 1.2;

int in_ticks(Duration time, double factor = 1) {
  return static_cast<int>(std::lround(to_seconds(time) * factor * ticks_per_second));
}

}  // namespace

void LineQuality::note_round_trip(Duration round_trip) {
  if (round_trips_.full()) {
    round_trips_.erase(0);
  }
  round_trips_.push_back(round_trip);
  if (round_trips_.size() >= least_round_trips) {
    auto sorted = round_trips_;
    std::sort(sorted.begin(), sorted.end());
    usual_round_trip_ = sorted[(sorted.size() - 1) / 2];
  }
}

void LineQuality::note_echo(Duration round_trip, Instant now) {
  if (usual_round_trip_) {
    note_lateness(in_ticks(round_trip - *usual_round_trip_), now);
  }
}

void LineQuality::note_confirmation(int ticks, Instant now) {
  note_lateness(ticks, now);
  if (ticks >= default_delay_ticks - protocol::delay_reserve_ticks - near_miss_ticks) {
    poor_until_ = now + poor_time;
  }
}

// Whatever waited behind a lost packet is late too, and counts as the same loss.
void LineQuality::note_lateness(int ticks, Instant now) {
  const bool is_late = ticks >= late_ticks;
  if (!std::exchange(was_late_, is_late) && is_late) {
    if (now < std::max(suspect_until_, poor_until_)) {
      poor_until_ = now + poor_time;
    }
    suspect_until_ = now + suspect_time;
  }
}

int LineQuality::board_delay(Instant now) const {
  const int needed = in_ticks(usual_round_trip_.value_or(0s)) + protocol::delay_reserve_ticks;
  return now < poor_until_ ? max_delay_ticks : std::min(needed, max_delay_ticks);
}

int LineQuality::click_delay(Instant now) const {
  if (now < poor_until_) {
    return max_click_delay_ticks;
  }
  return usual_round_trip_
             ? std::min(click_margin_ticks + in_ticks(*usual_round_trip_, jitter_allowance),
                        max_click_delay_ticks)
             : usual_click_delay_ticks;
}

}  // namespace orbcade::server
