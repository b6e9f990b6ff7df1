// A host's work on a data folder: backups, and keeping replays within bounds.
#pragma once

#include <cstdint>
#include <filesystem>

namespace orbcade::server {

// One SQLite file with the database, the replays and the certificate. It is consistent even while
// a server runs on the folder; matches under way are not in it. Returns how many files it holds.
int back_up(const std::filesystem::path& data, const std::filesystem::path& backup);

// Needs the server stopped. A database or certificate already there is kept, renamed.
int restore(const std::filesystem::path& backup, const std::filesystem::path& data);

struct Retention {
  int days = 365;  // 0: no limit
  int megabytes = 10240;
};

// Removes the oldest replays until the rest are within both limits. Returns how many went.
int prune_replays(const std::filesystem::path& replays, const Retention& keep, std::int64_t now);

}  // namespace orbcade::server
