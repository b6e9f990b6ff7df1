// A delay that the server fits to the players' lines as they play, by input_kind::delay. A change
// waits until no client can have predicted that far, so it never causes a correction.
#pragma once

#include "common/core/tick.hpp"

namespace orbcade {

struct FittedDelay {
  int ticks = 0;
  int next = 0;
  Tick changes_at = never;

  bool is_changing() const { return changes_at != never; }

  void step(Tick now) {
    if (now >= changes_at) {
      *this = {next};
    }
  }

  bool is_within(int low, int high) const {
    return ticks >= low && ticks <= high && (!is_changing() || (next >= low && next <= high));
  }

  void fields(auto& visit) const {
    visit("ticks", ticks);
    visit("next", next);
    visit("changes_at", changes_at);
  }

  // To and from any message with these three fields.
  void write(auto& message) const {
    message.set_ticks(ticks);
    if (is_changing()) {
      message.set_next(next);
      message.set_changes_at(number(changes_at));
    }
  }
  static FittedDelay read(const auto& message) {
    return {message.ticks(), message.next(),
            message.has_changes_at() ? Tick{message.changes_at()} : never};
  }
};

}  // namespace orbcade
