// A host's work on an arcade's data: backups, and the move from one machine to PostgreSQL.
// With an empty `url` the data is in the folder; else the folder is only a place to work in.
#pragma once

#include <filesystem>
#include <string>

namespace orbcade::server {

// The name under which a database holds the key and certificate that its nodes share.
inline constexpr std::string_view shared_certificate = "certificate";

// One SQLite file with the database, the replays and the certificate. It is consistent even while
// servers run; matches under way are not in it. Returns how many files it holds.
int back_up(const std::filesystem::path& data, const std::string& url,
            const std::filesystem::path& backup);

// Needs the server stopped. In a folder, a database or certificate already there is kept, renamed.
// A PostgreSQL database must have no players yet.
int restore(const std::filesystem::path& backup, const std::filesystem::path& data,
            const std::string& url);

// Copies everything, unfinished matches too, from a stopped server's folder, which stays as it is.
// Returns the number of replays.
int move_to_postgres(const std::filesystem::path& data, const std::string& url);

}  // namespace orbcade::server
