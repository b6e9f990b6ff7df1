// What a match has measured of one player's connection, and the delays that it needs.
#pragma once

#include <optional>

#include "common/core/clock.hpp"
#include "common/core/fixed_list.hpp"

namespace orbcade::server {

class LineQuality {
 public:
  LineQuality() = default;
  explicit LineQuality(Instant poor_until) : poor_until_(poor_until) {}

  void note_round_trip(Duration round_trip);
  // For a probe's echo, once it has been noted as a round trip.
  void note_echo(Duration round_trip, Instant now);
  // `ticks` after it was due. Only a confirmation tells how near a board came to the lag bound.
  void note_confirmation(int ticks, Instant now);

  // Until then it counts as a line that loses packets.
  Instant poor_until() const { return poor_until_; }

  std::optional<Duration> ping() const {
    return usual_round_trip_ || round_trips_.empty() ? usual_round_trip_ : round_trips_.back();
  }

  // Both are in ticks.
  int board_delay(Instant now) const;
  int click_delay(Instant now) const;

 private:
  void note_lateness(int ticks, Instant now);

  FixedList<Duration, 15> round_trips_;
  std::optional<Duration> usual_round_trip_;
  bool was_late_ = false;
  Instant suspect_until_;
  Instant poor_until_;
};

}  // namespace orbcade::server
