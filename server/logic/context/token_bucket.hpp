// A token bucket: so many at once, and then a steady rate.
#pragma once

#include <algorithm>

#include "common/core/clock.hpp"

namespace orbcade::server {

class TokenBucket {
 public:
  TokenBucket(double burst, double per_second) : burst_(burst), per_second_(per_second) {}

  bool take(Instant now) {
    spent_ = std::max(0.0, spent_ - to_seconds(now - last_) * per_second_);
    last_ = now;
    if (spent_ + 1 > burst_) {
      return false;
    }
    spent_ += 1;
    return true;
  }
  void give_back() { spent_ = std::max(0.0, spent_ - 1); }
  bool is_whole(Instant now) const { return spent_ <= to_seconds(now - last_) * per_second_; }

 private:
  double burst_;
  double per_second_;
  double spent_ = 0;
  Instant last_;
};

}  // namespace orbcade::server
