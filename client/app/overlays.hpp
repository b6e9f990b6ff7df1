// What is drawn above every screen: passing messages, and the frame-time overlay.
#pragma once

#include <deque>

#include "client/engine/ui/ui.hpp"
#include "common/core/clock.hpp"

namespace orbcade::session {
class LiveMatch;
}

namespace orbcade::client {

class Toasts {
 public:
  void add(std::string message, Instant now);
  // True while one is coming or going.
  bool moving(Instant now) const;
  void draw(ui::Ui& ui, gfx::Rect area, Instant now);

 private:
  struct Toast {
    std::string message;
    Instant since;

    float presence(Instant now) const;
  };

  std::deque<Toast> shown_;
};

class FrameOverlay {
 public:
  // Both in seconds: from the last frame to this, and what this one cost to build.
  void record(float interval, float work);
  void draw(ui::Ui& ui, const session::LiveMatch* match, Duration round_trip) const;

 private:
  std::array<float, 90> intervals_{};
  std::size_t next_ = 0;
  float interval_ = 0;
  float work_ = 0;
};

}  // namespace orbcade::client
