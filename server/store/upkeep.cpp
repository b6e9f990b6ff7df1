#include "server/store/upkeep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "common/wire/crypto.hpp"
#include "server/store/postgres.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/table_shelf.hpp"
#include "server/store/transfer.hpp"

namespace orbcade::server {
namespace {

namespace fs = std::filesystem;

// A copy of a database in a file that only its owner can read, removed unless it is moved on.
class Draft {
 public:
  Draft(const fs::path& source, const fs::path& target) : path_(target.string() + ".draft") {
    if (!fs::is_regular_file(source)) {
      throw FileError("there is no file " + source.string());
    }
    write_file_atomically(path_, "", Readers::owner);
    try {
      Sqlite(source, Sqlite::Access::read).run("VACUUM INTO ?", path_.string());
    } catch (...) {
      fs::remove(path_);
      throw;
    }
  }
  ~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

void keep_aside(const fs::path& file, std::string_view label, std::string_view suffix = "") {
  if (const std::string from = file.string() + std::string(suffix); fs::exists(from)) {
    fs::rename(from, fmt::format("{}.{}{}", file.string(), label, suffix));
  }
}

bool stays_inside(const fs::path& name) {
  return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

int back_up_folder(const fs::path& data, const fs::path& backup) {
  const StorePaths paths = StorePaths::under(data);
  const Draft draft(paths.database, backup);
  int count = 0;
  {
    Sqlite copy(draft.path());
    const auto add = [&](const fs::path& file) {
      if (fs::exists(file)) {
        copy.run("INSERT INTO backed_up_files VALUES (?, ?)",
                 file.lexically_relative(data).generic_string(),
                 Blob{read_file(file, replay::max_file_bytes)});
        ++count;
      }
    };
    copy.transaction(Durability::power_cut, [&] {
      copy.run("CREATE TABLE backed_up_files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL)");
      add(data / certificate_file);
      // The replays are read after the database, so every match in it has its file.
      const FileShelf shelf(paths.journals, paths.replays);
      for (const std::string& day : shelf.days()) {
        shelf.each_replay(day, add);
      }
    });
    copy.run("PRAGMA journal_mode = DELETE");
  }
  fs::rename(draft.path(), backup);
  return count;
}

int restore_folder(const fs::path& backup, const fs::path& data) {
  const FolderLock lock(data);
  if (!lock.held()) {
    throw FileError("a server is using " + data.string() + "; stop it first");
  }
  const fs::path database = StorePaths::under(data).database;
  const Draft draft(backup, database);
  const std::string label = "before-" + utc_time(std::time(nullptr));
  int count = 0;
  {
    Sqlite copy(draft.path());
    if (copy.count("SELECT 1 FROM sqlite_schema WHERE name = 'backed_up_files'") == 0) {
      throw BadInput(backup.string() + " is not an Orbcade backup");
    }
    migrate(copy);
    for (Rows rows = copy.query("SELECT name, bytes FROM backed_up_files"); rows.next(); ++count) {
      const fs::path name = rows.text(0);
      if (!stays_inside(name)) {
        throw BadInput(backup.string() + " names a file outside the data folder");
      }
      if (name == certificate_file) {
        keep_aside(data / name, label);
      }
      write_file_atomically(data / name, rows.text(1),
                            name == certificate_file ? Readers::owner : Readers::anyone);
    }
    copy.run_script("DROP TABLE backed_up_files; VACUUM");
  }
  for (const std::string_view suffix : {"", "-wal", "-shm"}) {
    keep_aside(database, label, suffix);
  }
  fs::rename(draft.path(), database);
  return count;
}

// A data folder that lasts for one task. It is inside the real one, the one place sure to be
// writable.
class Staging {
 public:
  explicit Staging(const fs::path& data)
      : path_(data / ("staging-" + to_hex(wire::secure_random_bytes(4)))) {
    fs::create_directories(path_);
    fs::permissions(path_, fs::perms::owner_all);
  }
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

Storage storage_for_copy(const std::string& url) {
  Storage storage{std::make_unique<Postgres>(url, Postgres::Use::copy)};
  storage.shelf = std::make_unique<TableShelf>(*storage.database, fs::path());
  return storage;
}

}  // namespace

int back_up(const fs::path& data, const std::string& url, const fs::path& backup) {
  if (url.empty()) {
    return back_up_folder(data, backup);
  }
  const Staging staging(data);
  {
    Store from({}, storage_for_copy(url));
    Store to({}, StorePaths::under(staging.path()));
    copy_store(from, to, Unfinished::left_out);
    Rows rows = to.database().query("DELETE FROM documents WHERE kind = ? RETURNING body",
                                    shared_certificate);
    if (rows.next()) {
      write_file_atomically(staging.path() / certificate_file, rows.text(0), Readers::owner);
    }
  }
  return back_up_folder(staging.path(), backup);
}

int restore(const fs::path& backup, const fs::path& data, const std::string& url) {
  if (url.empty()) {
    return restore_folder(backup, data);
  }
  const Staging staging(data);
  const int files = restore_folder(backup, staging.path());
  move_to_postgres(staging.path(), url);
  return files;
}

int move_to_postgres(const fs::path& data, const std::string& url) {
  const StorePaths paths = StorePaths::under(data);
  if (!fs::is_regular_file(paths.database)) {
    throw FileError("there is no file " + paths.database.string());
  }
  const FolderLock lock(data);
  if (!lock.held()) {
    throw FileError("a server is using " + data.string() + "; stop it first");
  }
  Store from({}, paths);
  Store to({}, storage_for_copy(url));
  int replays = 0;
  to.database().transaction(Durability::power_cut, [&] {
    replays = copy_store(from, to, Unfinished::copied);
    // With it, every invite that players hold stays good.
    if (fs::exists(data / certificate_file)) {
      to.agree_on(shared_certificate, read_file(data / certificate_file, replay::max_file_bytes));
    }
  });
  return replays;
}

}  // namespace orbcade::server
