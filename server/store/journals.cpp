#include "server/store/journals.hpp"

#include <algorithm>

#include "common/core/files.hpp"
#include "common/replay/file.hpp"

namespace orbcade::server {
namespace {

constexpr std::string_view journal_extension = ".journal";

}  // namespace

std::filesystem::path Journals::file_of(const std::string& match) const {
  return folder_ / (match + std::string(journal_extension));
}

void Journals::begin(const std::string& match, std::string_view bytes) {
  // It holds the match's key, which is secret until the match ends.
  write_file_atomically(file_of(match), bytes, Readers::owner);
}

void Journals::append(const std::string& match, std::string_view bytes, bool durable) {
  const auto waiting = unwritten_.try_emplace(match).first;
  waiting->second += bytes;
  append_to_file(file_of(match), waiting->second, durable);
  unwritten_.erase(waiting);
}

replay::Replay Journals::read(const std::string& match) const {
  std::string bytes = read_file(file_of(match), replay::max_file_bytes);
  if (const auto waiting = unwritten_.find(match); waiting != unwritten_.end()) {
    bytes += waiting->second;
  }
  return replay::salvage(bytes);
}

void Journals::remove(const std::string& match) {
  unwritten_.erase(match);
  std::filesystem::remove(file_of(match));
}

void Journals::set_aside(const std::string& match) {
  unwritten_.erase(match);
  std::error_code already_gone;
  std::filesystem::rename(file_of(match), folder_ / (match + ".unplayable"), already_gone);
}

std::vector<std::string> Journals::matches() const {
  std::vector<std::string> ids;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, missing)) {
    if (entry.path().extension() == journal_extension) {
      ids.push_back(entry.path().stem().string());
    }
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

}  // namespace orbcade::server
