#include "server/store/file_shelf.hpp"

#include <algorithm>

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

std::uintmax_t size_of(const std::filesystem::path& replay_file) {
  std::error_code gone;
  const std::uintmax_t size = std::filesystem::file_size(replay_file, gone);
  return gone ? 0 : size;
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

std::vector<std::string> FileShelf::days() const {
  std::vector<std::string> days;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(replays_, gone)) {
    if (entry.is_directory(gone)) {
      days.push_back(entry.path().filename().string());
    }
  }
  std::sort(days.begin(), days.end());
  return days;
}

void FileShelf::each_replay(const std::string& day,
                            const std::function<void(const std::filesystem::path&)>& visit) const {
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(replays_ / day, gone)) {
    if (entry.path().extension() == replay::extension) {
      visit(entry.path());
    }
  }
}

int FileShelf::prune_replays(const Retention& keep, std::int64_t now) {
  const std::string first_day =
      keep.days == 0 ? "" : utc_day(now - std::int64_t{keep.days} * 24 * 3600);
  std::uintmax_t room =
      keep.megabytes == 0 ? UINTMAX_MAX : std::uintmax_t{1 << 20} * keep.megabytes;
  bool is_full = false;
  int removed = 0;
  const std::vector<std::string> all = days();
  for (auto day = all.rbegin(); day != all.rend(); ++day) {
    if (is_full || *day < first_day) {
      removed += remove_day(*day);
      continue;
    }
    std::uintmax_t bytes = 0;
    each_replay(*day, [&bytes](const std::filesystem::path& file) { bytes += size_of(file); });
    is_full = bytes > room;
    removed += is_full ? remove_oldest(*day, bytes - room) : 0;
    room -= std::min(room, bytes);
  }
  return removed;
}

int FileShelf::remove_day(const std::string& day) {
  int removed = 0;
  each_replay(day, [&removed](const std::filesystem::path& file) {
    removed += std::filesystem::remove(file) ? 1 : 0;
  });
  std::error_code holds_more;
  std::filesystem::remove(replays_ / day, holds_more);
  return removed;
}

int FileShelf::remove_oldest(const std::string& day, std::uintmax_t bytes) {
  std::vector<std::pair<std::filesystem::file_time_type, std::string>> files;
  each_replay(day, [&files](const std::filesystem::path& file) {
    std::error_code gone;
    files.emplace_back(std::filesystem::last_write_time(file, gone), file.filename().string());
  });
  std::sort(files.begin(), files.end());
  int removed = 0;
  for (auto oldest = files.begin(); oldest != files.end() && bytes > 0; ++oldest) {
    const std::filesystem::path file = replays_ / day / oldest->second;
    bytes -= std::min(bytes, size_of(file));
    removed += std::filesystem::remove(file) ? 1 : 0;
  }
  return removed;
}

void FileShelf::check_writable() {
  const std::filesystem::path probe = journals_ / "probe";
  write_file_atomically(probe, "probe");
  std::filesystem::remove(probe);
}

}  // namespace orbcade::server
