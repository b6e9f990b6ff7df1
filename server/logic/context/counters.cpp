#include "server/logic/context/counters.hpp"

#include <functional>

namespace orbcade::server {

Timings& Timings::operator+=(const Timings& more) {
  std::transform(counts.begin(), counts.end(), more.counts.begin(), counts.begin(), std::plus());
  total_seconds += more.total_seconds;
  return *this;
}

Counters& Counters::operator+=(const Counters& more) {
  matches_started += more.matches_started;
  inputs += more.inputs;
  snapshots += more.snapshots;
  store_failures += more.store_failures;
  rooms_adopted += more.rooms_adopted;
  leases_lost += more.leases_lost;
  for (const auto& [reason, count] : more.matches_ended) {
    matches_ended[reason] += count;
  }
  for (const auto& [code, count] : more.refusals) {
    refusals[code] += count;
  }
  tick_lateness += more.tick_lateness;
  input_latency += more.input_latency;
  journal_lag += more.journal_lag;
  return *this;
}

}  // namespace orbcade::server
