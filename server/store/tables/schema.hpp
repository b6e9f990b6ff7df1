// The database's tables, as numbered migrations.
#pragma once

#include "server/store/database.hpp"

namespace orbcade::server {

// 0 for a database that no server has used.
std::size_t schema_version(Database& database);

// Brings it up to this release's schema, or throws for one from a newer release.
void migrate(Database& database);

}  // namespace orbcade::server
