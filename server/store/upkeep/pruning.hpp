// Removes what is kept only for a time, or up to a size. Ages are never taken from the calendar
// alone, so a clock that jumps removes nothing.
#pragma once

#include <chrono>

#include "server/store/store.hpp"

namespace orbcade::server {

struct Retention {
  int days = 365;  // 0: no limit
  int megabytes = 10240;
};

inline constexpr int set_aside_journal_days = 30;

// Removes the oldest replays until the rest fit; 0 is no limit. Returns how many went.
int trim_replays(ReplayStorage& replays, int megabytes);
// The same for the copies that a node keeps beside PostgreSQL, which have a lower limit.
int trim_copies(ReplayStorage& copies, const Retention& keep);

// One for each process.
class Pruner {
 public:
  // `running` is how long the process has run. A day's replays go once the calendar says that
  // they are old enough, and the arcade has run for as long since it first saw them. Returns how
  // many replays and journals went.
  int prune(Store& store, const Retention& keep, std::int64_t calendar_seconds,
            std::chrono::seconds running);

 private:
  std::int64_t running_total(Database& database, std::chrono::seconds running);

  // The arcade's total when this process started.
  std::optional<std::int64_t> total_at_start_;
};

}  // namespace orbcade::server
