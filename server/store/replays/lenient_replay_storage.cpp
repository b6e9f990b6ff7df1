#include "server/store/replays/lenient_replay_storage.hpp"

#include <set>
#include <stdexcept>

namespace orbcade::server {

bool LenientReplayStorage::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error& fault) {
    on_unsaved_(fault.what());
    return false;
  }
}

void LenientReplayStorage::begin_journal(const std::string& match, std::string_view bytes) {
  journals_[match] = {std::string(bytes), attempt([&] { disk_->begin_journal(match, bytes); })};
}

void LenientReplayStorage::extend_journals(std::span<const JournalPart> parts) {
  for (const JournalPart& part : parts) {
    Journal& journal = journals_[std::string(part.match)];
    journal.bytes += part.bytes;
    journal.on_disk = journal.on_disk && attempt([&] { disk_->extend_journals({&part, 1}); });
  }
}

std::optional<std::string> LenientReplayStorage::journal(const std::string& match) {
  const auto found = journals_.find(match);
  return found != journals_.end() ? found->second.bytes : disk_->journal(match);
}

std::vector<std::string> LenientReplayStorage::journals() {
  const std::vector<std::string> stored = disk_->journals();
  std::set<std::string> matches(stored.begin(), stored.end());
  for (const auto& [match, journal] : journals_) {
    matches.insert(match);
  }
  return {matches.begin(), matches.end()};
}

void LenientReplayStorage::remove_journal(const std::string& match) {
  journals_.erase(match);
  if (match != unkept_) {
    attempt([&] { disk_->remove_journal(match); });
  }
}

void LenientReplayStorage::set_journal_aside(const std::string& match) {
  journals_.erase(match);
  attempt([&] { disk_->set_journal_aside(match); });
}

void LenientReplayStorage::keep_replay(const std::string& match, std::int64_t started,
                                       std::string_view bytes) {
  unkept_ = attempt([&] { disk_->keep_replay(match, started, bytes); }) ? "" : match;
}

std::optional<std::string> LenientReplayStorage::replay(const std::string& match,
                                                        std::int64_t started) {
  return disk_->replay(match, started);
}

void LenientReplayStorage::check_writable() {
  attempt([this] { disk_->check_writable(); });
}

}  // namespace orbcade::server
