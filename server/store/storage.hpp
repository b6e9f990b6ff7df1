// Where an arcade's data is, and the ways to it that a server's threads use.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/replays/replay_storage.hpp"
#include "server/store/sqlite/sqlite.hpp"

namespace orbcade::server {

struct StorePaths {
  std::filesystem::path journals;
  std::filesystem::path replays;
  std::filesystem::path database;  // empty: in memory
  // Of PostgreSQL, which then holds everything; `replays` has copies.
  std::string url;
  // For offline play: matches go on where files cannot be written, and this is told why.
  std::function<void(std::string_view)> on_unsaved;

  static StorePaths under(const std::filesystem::path& data, std::string url = {});
};

// For one thread at a time.
struct Storage {
  std::unique_ptr<Database> database;
  std::unique_ptr<ReplayStorage> replays;
};

class StorageSource {
 public:
  // `notify` carries notices between the users of one SQLite file.
  explicit StorageSource(StorePaths paths, Sqlite::Notify notify = {});

  Storage writer() const { return open(Sqlite::Access::write); }
  // What it does holds up no writer. Open a Store on a writer first, which makes the tables.
  Storage reader() const { return open(Sqlite::Access::read); }
  // Reads the whole of a SQLite file. Throws DatabaseDamaged.
  void check_pages() const;

 private:
  Storage open(Sqlite::Access access) const;

  StorePaths paths_;
  std::unique_ptr<Sqlite> file_;
};

}  // namespace orbcade::server
