#include "server/store/file_shelf.hpp"

#include <algorithm>
#include <tuple>

#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "common/replay/file.hpp"

namespace orbcade::server {
namespace {

constexpr std::string_view journal_extension = ".journal";

// A folder that cannot be searched is a failure, and not a sign that the file is gone.
std::optional<std::string> read_if_there(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(std::filesystem::status(file, error)) &&
      error == std::errc::no_such_file_or_directory) {
    return std::nullopt;
  }
  return read_file(file, replay::max_file_bytes);
}

}  // namespace

std::filesystem::path FileShelf::journal_file(std::string_view match) const {
  return journals_ / std::string(match).append(journal_extension);
}

void FileShelf::begin_journal(const std::string& match, std::string_view bytes) {
  // It holds the match's key, which is secret until the match ends.
  write_file_atomically(journal_file(match), bytes, Readers::owner);
}

void FileShelf::extend_journals(std::span<const JournalPart> parts) {
  for (const JournalPart& part : parts) {
    append_to_file(journal_file(part.match), part.bytes, part.durable);
  }
}

std::optional<std::string> FileShelf::journal(const std::string& match) {
  return read_if_there(journal_file(match));
}

std::vector<std::string> FileShelf::journals() {
  std::vector<std::string> ids;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(journals_, missing)) {
    if (entry.path().extension() == journal_extension) {
      ids.push_back(entry.path().stem().string());
    }
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

void FileShelf::remove_journal(const std::string& match) {
  std::filesystem::remove(journal_file(match));
}

void FileShelf::set_journal_aside(const std::string& match) {
  std::error_code already_gone;
  std::filesystem::rename(journal_file(match), journals_ / (match + ".unplayable"), already_gone);
}

std::filesystem::path FileShelf::replay_file(const std::string& match, std::int64_t started) const {
  return replays_ / utc_day(started) / (match + std::string(replay::extension));
}

void FileShelf::keep_replay(const std::string& match, std::int64_t started,
                            std::string_view bytes) {
  write_file_atomically(replay_file(match, started), bytes);
}

std::optional<std::string> FileShelf::replay(const std::string& match, std::int64_t started) {
  return read_if_there(replay_file(match, started));
}

std::vector<FileShelf::ReplayFile> FileShelf::replay_files() const {
  std::vector<ReplayFile> files;
  std::error_code gone;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(replays_, gone)) {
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

int FileShelf::prune_replays(const Retention& keep, std::int64_t now) {
  const std::vector<ReplayFile> files = replay_files();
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
    std::filesystem::remove(file->path);
    total -= file->size;
    if (file->day < first_day && std::filesystem::is_empty(file->path.parent_path())) {
      std::filesystem::remove(file->path.parent_path());
    }
  }
  return removed;
}

void FileShelf::check_writable() {
  const std::filesystem::path probe = journals_ / "probe";
  write_file_atomically(probe, "probe");
  std::filesystem::remove(probe);
}

}  // namespace orbcade::server
