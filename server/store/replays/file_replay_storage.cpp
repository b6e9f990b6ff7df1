#include "server/store/replays/file_replay_storage.hpp"

#include <algorithm>

#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/os/paths.hpp"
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

// A folder that the host has made is not ours to prune.
bool is_day(std::string_view name) {
  return name.size() == std::string_view("2027-01-01").size() &&
         name.find_first_not_of("0123456789-") == std::string_view::npos;
}

std::uintmax_t size_of(const std::filesystem::path& replay_file) {
  std::error_code gone;
  const std::uintmax_t size = std::filesystem::file_size(replay_file, gone);
  return gone ? 0 : size;
}

}  // namespace

std::filesystem::path FileReplayStorage::journal_file(std::string_view match) const {
  return journals_ /
         std::string(match).append(match.ends_with(set_aside_suffix) ? "" : journal_extension);
}

void FileReplayStorage::begin_journal(const std::string& match, std::string_view bytes) {
  // It holds the match's key, which is secret until the match ends.
  write_file_atomically(journal_file(match), bytes, Readers::owner);
}

void FileReplayStorage::extend_journals(std::span<const JournalPart> parts) {
  for (const JournalPart& part : parts) {
    append_to_file(journal_file(part.match), part.bytes, part.durable);
  }
}

std::optional<std::string> FileReplayStorage::journal(const std::string& match) {
  return read_if_there(journal_file(match));
}

std::vector<std::string> FileReplayStorage::journals_ending(std::string_view extension) const {
  std::vector<std::string> ids;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(journals_, missing)) {
    if (entry.path().extension() == extension && !is_litter(entry.path())) {
      ids.push_back(entry.path().stem().string());
    }
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::vector<std::string> FileReplayStorage::journals() {
  return journals_ending(journal_extension);
}

std::vector<std::string> FileReplayStorage::journals_set_aside() {
  std::vector<std::string> names = journals_ending(set_aside_suffix);
  for (std::string& name : names) {
    name += set_aside_suffix;
  }
  return names;
}

void FileReplayStorage::remove_journal(const std::string& match) {
  std::filesystem::remove(journal_file(match));
}

void FileReplayStorage::set_journal_aside(const std::string& match) {
  std::error_code already_gone;
  std::filesystem::rename(journal_file(match), journal_file(match + std::string(set_aside_suffix)),
                          already_gone);
}

std::filesystem::path FileReplayStorage::replay_file(const std::string& match,
                                                     std::int64_t started) const {
  return replays_ / utc_day(started) / (match + std::string(replay::extension));
}

void FileReplayStorage::keep_replay(const std::string& match, std::int64_t started,
                                    std::string_view bytes) {
  write_file_atomically(replay_file(match, started), bytes);
}

std::optional<std::string> FileReplayStorage::replay(const std::string& match,
                                                     std::int64_t started) {
  return read_if_there(replay_file(match, started));
}

void FileReplayStorage::remove_replay(const std::string& match, std::int64_t started) {
  std::filesystem::remove(replay_file(match, started));
}

std::vector<std::string> FileReplayStorage::replay_days() {
  std::vector<std::string> days;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(replays_, gone)) {
    if (std::string name = entry.path().filename().string();
        entry.is_directory(gone) && is_day(name)) {
      days.push_back(std::move(name));
    }
  }
  std::sort(days.begin(), days.end());
  return days;
}

void FileReplayStorage::each_replay(
    const std::string& day, const std::function<void(const std::filesystem::path&)>& visit) const {
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(replays_ / day, gone)) {
    if (entry.path().extension() == replay::extension) {
      visit(entry.path());
    }
  }
}

std::uint64_t FileReplayStorage::replay_bytes_of(const std::string& day) {
  std::uint64_t bytes = 0;
  each_replay(day, [&bytes](const std::filesystem::path& file) { bytes += size_of(file); });
  return bytes;
}

int FileReplayStorage::remove_replays_of(const std::string& day, std::uint64_t bytes) {
  std::vector<std::pair<std::filesystem::file_time_type, std::string>> files;
  each_replay(day, [&files](const std::filesystem::path& file) {
    std::error_code gone;
    files.emplace_back(std::filesystem::last_write_time(file, gone), file.filename().string());
  });
  std::sort(files.begin(), files.end());
  int removed = 0;
  for (auto oldest = files.begin(); oldest != files.end() && bytes > 0; ++oldest) {
    const std::filesystem::path file = replays_ / day / oldest->second;
    bytes -= std::min<std::uint64_t>(bytes, size_of(file));
    removed += std::filesystem::remove(file) ? 1 : 0;
  }
  std::error_code holds_more;
  std::filesystem::remove(replays_ / day, holds_more);
  return removed;
}

void FileReplayStorage::check_writable() {
  const std::filesystem::path probe = journals_ / "probe";
  write_file_atomically(probe, "probe");
  std::filesystem::remove(probe);
}

}  // namespace orbcade::server
