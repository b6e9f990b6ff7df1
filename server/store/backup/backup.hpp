// A host's work on an arcade's data: backups, a new key, and the move to PostgreSQL.
// With an empty `url` the data is in the folder.
#pragma once

#include <filesystem>
#include <string>

namespace orbcade::server {

// One SQLite file with the database, the replays and the certificate. It is consistent even while
// servers run; matches under way are not in it. It replaces no file but an earlier backup of the
// same arcade. Returns how many files it holds.
int back_up(const std::filesystem::path& data, const std::string& url,
            const std::filesystem::path& backup);

// The rest need the server stopped. What they replace in the folder is kept, renamed.

// A PostgreSQL database must have no players yet.
int restore(const std::filesystem::path& backup, const std::filesystem::path& data,
            const std::string& url);

// Copies everything, unfinished matches too. The folder is then a node's. Returns the number of
// replays.
int move_to_postgres(const std::filesystem::path& data, const std::string& url);

// Returns its fingerprint.
std::string make_new_key(const std::filesystem::path& data, const std::string& url);

}  // namespace orbcade::server
