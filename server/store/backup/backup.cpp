#include "server/store/backup/backup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/os/paths.hpp"
#include "common/protocol/crypto.hpp"
#include "server/store/backup/ledger.hpp"
#include "server/store/backup/transfer.hpp"
#include "server/store/postgres/remote.hpp"
#include "server/store/replays/file_replay_storage.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "server/store/tables/schema.hpp"
#include "server/store/upkeep/data_folder.hpp"

namespace orbcade::server {
namespace {

namespace fs = std::filesystem;

// A copy of a database in a file that only its owner can read, removed unless it is moved on.
class Draft {
 public:
  Draft(const fs::path& source, const fs::path& target)
      : path_(
            fmt::format("{}.{}.part", target.string(), to_hex(protocol::secure_random_bytes(4)))) {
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

// A database's logs go with it.
void keep_aside(const fs::path& file) {
  const fs::path aside = unused_name(file, "before-" + utc_time_for_name(std::time(nullptr)));
  for (const std::string suffix : {"", "-wal", "-shm"}) {
    if (fs::exists(file.string() + suffix)) {
      fs::rename(file.string() + suffix, aside.string() + suffix);
    }
  }
}

class StoppedServer {
 public:
  explicit StoppedServer(const fs::path& data) : lock_(data) {
    if (!lock_.held()) {
      throw FileError("a server is using " + data.string() + "; stop it first");
    }
  }

 private:
  FolderLock lock_;
};

bool is_backup(Sqlite& database) {
  return database.count("SELECT 1 FROM sqlite_schema WHERE name = 'backed_up_files'") != 0;
}

// Nothing for a file that is not a backup.
std::optional<std::string> arcade_of_backup(const fs::path& file) {
  try {
    Sqlite database(file, Sqlite::Access::read);
    return is_backup(database) ? arcade_in(database) : std::nullopt;
  } catch (const DatabaseDamaged&) {
    return std::nullopt;
  }
}

void check_replaceable(const fs::path& backup, Database& source) {
  if (!fs::exists(backup) || (fs::is_regular_file(backup) && fs::is_empty(backup))) {
    return;
  }
  const std::optional<std::string> arcade =
      fs::is_regular_file(backup) ? arcade_of_backup(backup) : std::nullopt;
  if (!arcade || arcade != arcade_in(source)) {
    throw FileError(fmt::format("{} is {}, so it is left as it is; name another file",
                                backup.string(),
                                arcade ? "a backup of another arcade" : "not a backup"));
  }
}

bool stays_inside(const fs::path& name) {
  return !name.has_root_path() && std::find(name.begin(), name.end(), "..") == name.end();
}

void check_not_stopped(const BackupOptions& options) {
  if (options.stop.stop_requested()) {
    throw std::runtime_error("the server is stopping");
  }
}

int back_up_folder(const fs::path& data, const fs::path& backup, const BackupOptions& options) {
  const StorePaths paths = StorePaths::under(data);
  const Draft draft(paths.database, backup);
  int count = 0;
  {
    Sqlite copy(draft.path());
    check_replaceable(backup, copy);
    if (copy.count("SELECT 1 FROM sqlite_schema WHERE name = 'addresses'") != 0) {
      copy.run("DELETE FROM addresses");
    }
    const auto add = [&](const fs::path& file) {
      check_not_stopped(options);
      if (fs::exists(file)) {
        copy.run("INSERT INTO backed_up_files VALUES (?, ?)",
                 file.lexically_relative(data).generic_string(),
                 Blob{read_file(file, replay::max_file_bytes)});
        ++count;
      }
    };
    // Not in one transaction, whose log would hold every replay a second time.
    copy.run("CREATE TABLE backed_up_files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL)");
    add(data / certificate_file);
    // The replays are read after the database, so every match in it has its file.
    FileReplayStorage replays(paths.journals, paths.replays);
    for (const std::string& day : replays.replay_days()) {
      if (options.with_replays) {
        replays.each_replay(day, add);
      }
    }
    copy.run("PRAGMA journal_mode = DELETE");
  }
  check_backup(draft.path());
  replace_file(draft.path(), backup);
  return count;
}

// Another arcade's matches must not end up in this one's results.
void keep_strangers_aside(const fs::path& data, Database& restored) {
  if (const std::optional<FolderLabel> label = read_label(data);
      label && label->arcade != arcade_in(restored)) {
    for (const fs::path& part : {StorePaths::under(data).journals, StorePaths::under(data).replays,
                                 data / certificate_file}) {
      keep_aside(part);
    }
  }
}

std::vector<Revocation> later_revocations(const fs::path& backup, const fs::path& data,
                                          const fs::path& backups) {
  const std::optional<std::string> arcade =
      fs::is_regular_file(backup) ? arcade_of_backup(backup) : std::nullopt;
  std::vector<Revocation> entries;
  if (!arcade) {
    return entries;
  }
  for (const fs::path& folder : {backup.parent_path(), backups}) {
    std::ranges::move(read_ledger(ledger_file(folder, *arcade)), std::back_inserter(entries));
  }
  try {
    if (Sqlite present(StorePaths::under(data).database, Sqlite::Access::read);
        arcade_in(present) == arcade) {
      std::ranges::move(Revocations(present).all(), std::back_inserter(entries));
    }
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it may be lost or damaged
  }
  return entries;
}

int restore_folder(const fs::path& backup, const fs::path& data) {
  if (fs::is_regular_file(backup) && !arcade_of_backup(backup)) {
    throw BadInput(backup.string() + " is not an Orbcade backup");
  }
  const fs::path database = StorePaths::under(data).database;
  const Draft draft(backup, database);
  int count = 0;
  {
    Sqlite copy(draft.path());
    migrate(copy);
    const std::vector<std::string> names = texts_in(copy.query("SELECT name FROM backed_up_files"));
    if (!std::ranges::all_of(names, stays_inside)) {
      throw BadInput(backup.string() + " names a file outside the data folder");
    }
    keep_strangers_aside(data, copy);
    for (const std::string& name : names) {
      if (name == certificate_file) {
        keep_aside(data / name);
      }
      write_file_atomically(
          data / name,
          texts_in(copy.query("SELECT bytes FROM backed_up_files WHERE name = ?", name)).at(0),
          Readers::owner);
      ++count;
    }
    copy.run_script("DROP TABLE backed_up_files; VACUUM");
  }
  keep_aside(database);
  replace_file(draft.path(), database);
  return count;
}

// A data folder that lasts for one task, inside the folder that the task writes to.
class Staging {
 public:
  explicit Staging(const fs::path& data)
      : path_(data / ("staging-" + to_hex(protocol::secure_random_bytes(4)))) {
    fs::create_directories(data);
    make_private_folder(path_);
  }
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

int copy_to_postgres(const fs::path& data, const std::string& url) {
  Store from({}, StorePaths::under(data));
  Store to({}, storage_for_copy(url));
  int replays = 0;
  to.database().transaction(Durability::power_cut, [&] {
    replays = copy_store(from, to, Unfinished::copied);
    // With it, every invite that players hold stays good.
    if (fs::exists(data / certificate_file)) {
      to.agree_on(shared_certificate, read_file(data / certificate_file, net::max_pem_bytes));
    }
  });
  return replays;
}

void hand_over_to_postgres(const fs::path& data, const std::string& url) {
  DataFolder(data, postgres_at(url)).relabel();
  keep_aside(StorePaths::under(data).database);
  keep_aside(StorePaths::under(data).journals);
}

}  // namespace

std::string check_backup(const fs::path& backup) {
  Sqlite database(backup, Sqlite::Access::read);
  const std::string verdict = texts_in(database.query("PRAGMA integrity_check(1)")).at(0);
  if (verdict != "ok" || !is_backup(database)) {
    throw FileError(fmt::format("{} is not a sound backup ({})", backup.string(),
                                verdict == "ok" ? "it is some other database" : verdict));
  }
  return arcade_in(database).value_or("");
}

int back_up(const fs::path& data, const std::string& url, const fs::path& backup,
            const BackupOptions& options) {
  const DataFolder folder(data, postgres_at(url));
  if (folder.owns(backup)) {
    throw FileError(backup.string() + " is one of the server's own files; name another");
  }
  folder.check_database();
  folder.check_key();
  if (url.empty()) {
    return back_up_folder(data, link_target(backup), options);
  }
  const Staging staging(fs::absolute(link_target(backup)).parent_path());
  {
    Storage source = storage_for_copy(url, options.stop);
    if (!arcade_in(*source.database)) {
      throw BadInput("no server has used that PostgreSQL database, so there is nothing to back up");
    }
    Store from({}, std::move(source));
    Store to({}, StorePaths::under(staging.path()));
    copy_store(from, to, Unfinished::left_out, [&options] {
      check_not_stopped(options);
      return options.with_replays;
    });
    Rows rows = to.database().query("DELETE FROM documents WHERE kind = ? RETURNING body",
                                    shared_certificate);
    if (rows.next()) {
      write_file_atomically(staging.path() / certificate_file, rows.text(0), Readers::owner);
    }
  }
  return back_up_folder(staging.path(), link_target(backup), options);
}

Restored restore(const fs::path& backup, const fs::path& data, const std::string& url,
                 const fs::path& backups) {
  const StoppedServer stopped(data);
  const auto restore_into =
      [&backup, later = later_revocations(backup, data, backups)](const fs::path& folder) {
        const int files = restore_folder(backup, folder);
        Store store({}, StorePaths::under(folder));
        return Restored{files, catch_up(store, later)};
      };
  if (url.empty()) {
    DataFolder folder(data, postgres_at(url));
    if (folder.is_in_postgres()) {
      folder.check_kind();
    }
    const Restored restored = restore_into(data);
    folder.relabel();
    return restored;
  }
  const Staging staging(data);
  const Restored restored = restore_into(staging.path());
  copy_to_postgres(staging.path(), url);
  hand_over_to_postgres(data, url);
  // Move the replay files aside, or the node would delete them as stale copies.
  keep_aside(StorePaths::under(data).replays);
  return restored;
}

int move_to_postgres(const fs::path& data, const std::string& url) {
  const DataFolder folder(data, nullptr);
  if (folder.is_in_postgres()) {
    throw FileError("the data of " + data.string() + " is in PostgreSQL already");
  }
  folder.check_database();
  folder.check_key();
  if (!fs::is_regular_file(folder.paths().database)) {
    throw FileError("there is no file " + folder.paths().database.string());
  }
  const StoppedServer stopped(data);
  const int replays = copy_to_postgres(data, url);
  hand_over_to_postgres(data, url);
  return replays;
}

std::string make_new_key(const fs::path& data, const std::string& url) {
  if (!fs::is_directory(data)) {
    throw FileError("there is no folder " + data.string());
  }
  const StoppedServer stopped(data);
  DataFolder folder(data, postgres_at(url));
  folder.check_database();
  const fs::path file = data / certificate_file;
  keep_aside(file);
  std::string fingerprint = net::TlsContext::for_server(file).fingerprint();
  if (!url.empty()) {
    Store store({}, folder.paths());
    store.database().transaction(Durability::power_cut, [&] {
      store.database().run("DELETE FROM documents WHERE kind = ?", shared_certificate);
      store.agree_on(shared_certificate, read_file(file, net::max_pem_bytes));
    });
  }
  folder.relabel();
  return fingerprint;
}

}  // namespace orbcade::server
