#include "server/store/upkeep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <tuple>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "server/store/schema.hpp"
#include "server/store/store.hpp"

namespace orbcade::server {
namespace {

namespace fs = std::filesystem;

struct ReplayFile {
  std::string day;
  fs::file_time_type written;
  fs::path path;
  std::uintmax_t size = 0;
};

// Oldest first.
std::vector<ReplayFile> replay_files(const fs::path& replays) {
  std::vector<ReplayFile> files;
  std::error_code gone;
  for (const auto& entry : fs::recursive_directory_iterator(replays, gone)) {
    if (entry.path().extension() == replay::extension) {
      const ReplayFile file{entry.path().parent_path().filename().string(),
                            entry.last_write_time(gone), entry.path(), entry.file_size(gone)};
      if (!gone) {
        files.push_back(file);
      }
    }
  }
  std::sort(files.begin(), files.end(), [](const ReplayFile& one, const ReplayFile& other) {
    return std::tie(one.day, one.written) < std::tie(other.day, other.written);
  });
  return files;
}

// A copy of a database in a file that only its owner can read, removed unless it is moved on.
class Draft {
 public:
  Draft(const fs::path& source, const fs::path& target) : path_(target.string() + ".draft") {
    if (!fs::is_regular_file(source)) {
      throw FileError("there is no file " + source.string());
    }
    write_file_atomically(path_, "", Readers::owner);
    try {
      Database(source, Database::Access::read).run("VACUUM INTO ?", path_.string());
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

}  // namespace

int back_up(const fs::path& data, const fs::path& backup) {
  const StorePaths paths = StorePaths::under(data);
  const Draft draft(paths.database, backup);
  // The replays are read after the database, so every match in it has its file.
  std::vector<fs::path> files{data / certificate_file};
  for (const ReplayFile& file : replay_files(paths.replays)) {
    files.push_back(file.path);
  }
  int count = 0;
  {
    Database copy(draft.path());
    copy.transaction(Durability::power_cut, [&] {
      copy.run("CREATE TABLE backed_up_files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL)");
      for (const fs::path& file : files) {
        if (fs::exists(file)) {
          copy.run("INSERT INTO backed_up_files VALUES (?, ?)",
                   file.lexically_relative(data).generic_string(),
                   Blob{read_file(file, replay::max_file_bytes)});
          ++count;
        }
      }
    });
    copy.run("PRAGMA journal_mode = DELETE");
  }
  fs::rename(draft.path(), backup);
  return count;
}

int restore(const fs::path& backup, const fs::path& data) {
  const FolderLock lock(data);
  if (!lock.held()) {
    throw FileError("a server is using " + data.string() + "; stop it first");
  }
  const fs::path database = StorePaths::under(data).database;
  const Draft draft(backup, database);
  const std::string label = "before-" + utc_time(std::time(nullptr));
  int count = 0;
  {
    Database copy(draft.path());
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

int prune_replays(const fs::path& replays, const Retention& keep, std::int64_t now) {
  const std::vector<ReplayFile> files = replay_files(replays);
  std::uintmax_t total = 0;
  for (const ReplayFile& file : files) {
    total += file.size;
  }
  const std::string first_day =
      keep.days == 0 ? "" : utc_day(now - std::int64_t{keep.days} * 24 * 3600);
  const std::uintmax_t limit =
      keep.megabytes == 0 ? total : std::uintmax_t{1 << 20} * keep.megabytes;
  int removed = 0;
  for (auto file = files.begin(); file != files.end() && (file->day < first_day || total > limit);
       ++file, ++removed) {
    fs::remove(file->path);
    total -= file->size;
    if (file->day < first_day && fs::is_empty(file->path.parent_path())) {
      fs::remove(file->path.parent_path());
    }
  }
  return removed;
}

}  // namespace orbcade::server
