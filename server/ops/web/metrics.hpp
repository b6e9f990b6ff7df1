// The server's metrics, in Prometheus's text format.
#pragma once

#include <string>

#include "server/runtime/host.hpp"

namespace orbcade::server {

std::string metrics_text(Host& host);

}  // namespace orbcade::server
