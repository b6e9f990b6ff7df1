// A host's work on an arcade's data: backups, a new key, and the move to PostgreSQL.
// With an empty `url` the data is in the folder.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

namespace orbcade::server {

struct BackupOptions {
  bool with_replays = true;
  // It then throws, and leaves nothing behind.
  std::stop_token stop;
};

// One SQLite file with the database, the replays and the certificate. It is consistent even while
// servers run; matches under way and players' addresses are not in it. It is opened and checked
// before it takes its name, and replaces no file but an earlier backup of the same arcade. Returns
// how many files it holds.
int back_up(const std::filesystem::path& data, const std::string& url,
            const std::filesystem::path& backup, const BackupOptions& options = {});
// Reads all of it, and returns its arcade. Throws if it is damaged, or is not a backup.
std::string check_backup(const std::filesystem::path& backup);

// The rest need the server stopped. What they replace in the folder is kept, renamed.

struct Restored {
  int files = 0;
  int revocations = 0;
};

// Later revocations are made again: those of the database that it replaces, and of a ledger beside
// the backup or in `backups`. A PostgreSQL database must have no players yet.
Restored restore(const std::filesystem::path& backup, const std::filesystem::path& data,
                 const std::string& url, const std::filesystem::path& backups = {});
// Copies everything, unfinished matches too. The folder is then a node's. Returns the number of
// replays.
int move_to_postgres(const std::filesystem::path& data, const std::string& url);

// Returns its fingerprint.
std::string make_new_key(const std::filesystem::path& data, const std::string& url);

}  // namespace orbcade::server
