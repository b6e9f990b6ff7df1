// One seat of one match, played as cheaply as can be. In real time it presses keys blindly, ten
// times a second; only where seats take turns does it look at the table.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "common/sim/bot_driver.hpp"
#include "orbcade/v1/play.pb.h"
#include "tools/load/load.hpp"

namespace orbcade::load {

inline constexpr std::chrono::milliseconds beat_time{100};

class SeatPlay {
 public:
  // Throws BadInput if this release cannot play the match.
  SeatPlay(Catalogue games, const v1::MatchStart& start, std::uint64_t seed, Figures& figures);

  bool is_running(Instant now) const { return now >= runs_from_; }
  // Throws BadInput.
  void receive(const v1::Snapshot& snapshot, Instant now);
  // Adds what is to be sent now, and returns the time of the next beat.
  Instant beat(Instant now, Duration round_trip, v1::Inputs& message);

 private:
  struct Unconfirmed {
    Instant sent;
    Instant due;
  };

  void follow_clock(const v1::Snapshot& snapshot, Instant now);
  Instant origin() const { return std::min(origin_, earlier_origin_); }
  Tick tick_at(Instant when) const;
  void add(const TimedInput& timed, Instant now, v1::Inputs& message);
  TickInputs blind_inputs();
  void take_turn(Instant now, v1::Inputs& message);

  Setup setup_;
  const Mode& mode_;
  Seat seat_;
  double ticks_per_real_second_;
  std::uint32_t first_serial_;
  Random random_;
  Figures& figures_;
  // How long before each update its input reaches the server.
  Duration lead_;

  Instant runs_from_ = Instant::max();
  // When a snapshot of tick 0 would have come, by the promptest of this and the last window.
  Instant origin_ = Instant::max();
  Instant earlier_origin_ = Instant::max();
  Instant window_end_;

  Tick confirmed_{};
  std::int64_t last_update_ = -1;
  std::uint32_t handled_ = 0;
  std::deque<Unconfirmed> unconfirmed_;
  std::optional<std::int32_t> held_key_;
  std::unique_ptr<World> table_;
  std::optional<BotDriver> bot_;
};

}  // namespace orbcade::load
