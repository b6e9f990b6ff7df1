// The database's tables, as numbered migrations.
#pragma once

#include "server/store/database.hpp"

namespace orbcade::server {

// Brings it up to this release's schema, or throws for one from a newer release.
void migrate(Database& database);

}  // namespace orbcade::server
