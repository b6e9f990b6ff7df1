// The server's metrics, in Prometheus's text format.
#pragma once

#include <string>

#include "server/runtime/host.hpp"

namespace orbcade::server {

// What the Host does not know.
struct Upkeep {
  int backup_hours = 0;
  std::int64_t backup_age_seconds = 0;
  std::uint64_t webhooks_dropped = 0;
};

std::string metrics_text(Host& host, const Upkeep& upkeep);

}  // namespace orbcade::server
