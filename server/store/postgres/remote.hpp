// PostgreSQL, as the rest of the store sees it.
#pragma once

#include "server/store/storage.hpp"

namespace orbcade::server {

// Null for an empty URL. It does not connect yet.
Remote postgres_at(const std::string& url);

}  // namespace orbcade::server
