// The life of the server process, from its settings to a clean stop.
#pragma once

#include "server/ops/config/config.hpp"

namespace orbcade::server {

// Throws what would stop serve() at its start, as far as that shows without touching anything.
void check_config(const ConfigSources& sources);

// Prints the ready line, and returns after SIGTERM or SIGINT. Throws if it cannot start.
void serve(Catalogue games, const ConfigSources& sources);

}  // namespace orbcade::server
