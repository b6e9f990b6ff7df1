// A client's own running tick, which follows the server's clock without ever jerking or reversing.
#pragma once

#include "common/core/clock.hpp"
#include "common/core/tick.hpp"

namespace orbcade::session {

class ClientClock {
 public:
  struct Reading {
    double ticks = 0;
    bool paused = true;
    // When the server's clock runs on from `ticks`, by this computer's clock.
    Instant from;
    // The clock has stood still since the last reading.
    bool restarted = true;
  };

  explicit ClientClock(double speed) : speed_(speed) {}

  // A reading that was held up on its way says little, so the promptest ones count for most.
  void follow(const Reading& reading);
  // How far ahead of the readings it runs.
  void set_lead(Duration lead) { lead_ = lead; }
  void restart_at(Tick tick) { position_ = number(tick); }
  // False if it had to wait at `last`.
  bool advance(Instant now, double elapsed_seconds, Tick last);

  Tick tick() const { return Tick{static_cast<int>(position_)}; }
  float fraction() const { return static_cast<float>(position_ - number(tick())); }
  double speed() const { return speed_; }
  const Reading& server() const { return server_; }
  Instant runs_from() const { return server_.from - lead_; }

 private:
  double speed_;
  double position_ = 0;
  Reading server_;
  Duration lead_{};
};

}  // namespace orbcade::session
