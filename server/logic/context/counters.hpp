// What the logic counts for the metrics, as totals since the start.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "common/core/clock.hpp"
#include "common/sim/outcome.hpp"
#include "orbcade/v1/protocol.pb.h"

namespace orbcade::server {

struct Timings {
  static constexpr std::array bounds_in_seconds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                                0.1,   0.25,   0.5,   1.0,  5.0};

  // The last is for those beyond every bound.
  std::array<std::uint64_t, bounds_in_seconds.size() + 1> counts{};
  double total_seconds = 0;

  void note(Duration taken) {
    const double seconds = to_seconds(taken);
    total_seconds += seconds;
    ++counts.at(std::lower_bound(bounds_in_seconds.begin(), bounds_in_seconds.end(), seconds) -
                bounds_in_seconds.begin());
  }
  Timings& operator+=(const Timings& more);
};

struct Counters {
  std::uint64_t matches_started = 0;
  std::uint64_t inputs = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t store_failures = 0;
  std::uint64_t rooms_adopted = 0;
  std::uint64_t leases_lost = 0;
  std::map<Reason, std::uint64_t> matches_ended;
  std::map<v1::Error::Code, std::uint64_t> refusals;
  Timings tick_lateness;
  Timings input_latency;
  Timings journal_lag;

  Counters& operator+=(const Counters& more);
};

}  // namespace orbcade::server
