// Where an arcade's data is, and the ways to it that a server's threads use.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/replays/replay_storage.hpp"
#include "server/store/sqlite/sqlite.hpp"

namespace orbcade::server {

// For one thread at a time.
struct Storage {
  std::unique_ptr<Database> database;
  std::unique_ptr<ReplayStorage> replays;
};

// A database on another server, which nodes share. It is behind this interface so that a program
// which never uses one, as the game does not, need not link its driver.
class RemoteDatabase {
 public:
  virtual ~RemoteDatabase() = default;

  // Copies of the replays that it is given go in that folder. Both throw std::runtime_error.
  virtual Storage connect(const std::filesystem::path& copies) const = 0;
  // `heard` gets each notice, on another thread, for as long as the result is kept.
  virtual std::shared_ptr<void> listen(std::function<void(std::string_view)> heard) const = 0;
};

// Null where the data is in SQLite.
using Remote = std::shared_ptr<const RemoteDatabase>;

struct StorePaths {
  std::filesystem::path journals;
  std::filesystem::path replays;
  std::filesystem::path database;  // empty: in memory
  // It then holds everything, and `replays` has copies.
  Remote remote;
  // For offline play: matches go on where files cannot be written, and this is told why.
  std::function<void(std::string_view)> on_unsaved;

  static StorePaths under(const std::filesystem::path& data, Remote remote = {});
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
