// Counts durations in a fixed amount of memory, however long a test runs.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "common/core/clock.hpp"

namespace orbcade::load {

class Histogram {
 public:
  static constexpr std::chrono::microseconds step{50};
  // A longer one counts as this.
  static constexpr std::chrono::seconds longest{20};

  void note(Duration taken) {
    ++counts_[std::clamp<Duration>(taken, {}, longest - step) / step];
    ++total_;
  }

  // The time that this share of them did not exceed, rounded up to a step. 0 if there are none.
  double milliseconds_at(double share) const {
    const auto wanted = static_cast<std::uint64_t>(std::ceil(share * static_cast<double>(total_)));
    std::size_t steps = 0;
    for (std::uint64_t seen = 0; seen < wanted; ++steps) {
      seen += counts_[steps];
    }
    return static_cast<double>(steps * step.count()) / 1000;
  }

 private:
  std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(longest / step);
  std::uint64_t total_ = 0;
};

}  // namespace orbcade::load
