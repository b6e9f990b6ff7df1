// The three beats before a match, on a banner that shows who is playing.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client {

class Countdown {
 public:
  void draw(Shell& shell, gfx::Rect window, const session::MatchSource& source,
            double seconds_left);

 private:
  int count_ = -1;
  float since_beat_ = 1;
  float age_ = 0;
};

}  // namespace orbcade::client
