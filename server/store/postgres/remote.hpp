// PostgreSQL, as the rest of the store sees it.
#pragma once

#include <stop_token>

#include "server/store/storage.hpp"

namespace orbcade::server {

// Throws BadInput, without repeating the URL, which may hold a password.
void check_database_url(const std::string& url);

// No server that can be written to has answered, which time may mend.
class DatabaseAway : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Null for an empty URL. It does not connect yet.
Remote postgres_at(const std::string& url);

// A connection with one snapshot, and time for a copy of everything. After `stop`, it waits for no
// answer longer than a second.
Storage storage_for_copy(const std::string& url, const std::stop_token& stop = {});

}  // namespace orbcade::server
