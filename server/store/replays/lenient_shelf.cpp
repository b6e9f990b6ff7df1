#include "server/store/replays/lenient_shelf.hpp"

#include <set>
#include <stdexcept>

namespace orbcade::server {

bool LenientShelf::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error& fault) {
    on_unsaved_(fault.what());
    return false;
  }
}

void LenientShelf::begin_journal(const std::string& match, std::string_view bytes) {
  journals_[match] = {std::string(bytes), attempt([&] { disk_->begin_journal(match, bytes); })};
}

void LenientShelf::extend_journals(std::span<const JournalPart> parts) {
  for (const JournalPart& part : parts) {
    Journal& journal = journals_[std::string(part.match)];
    journal.bytes += part.bytes;
    journal.on_disk = journal.on_disk && attempt([&] { disk_->extend_journals({&part, 1}); });
  }
}

std::optional<std::string> LenientShelf::journal(const std::string& match) {
  const auto found = journals_.find(match);
  return found != journals_.end() ? found->second.bytes : disk_->journal(match);
}

std::vector<std::string> LenientShelf::journals() {
  const std::vector<std::string> stored = disk_->journals();
  std::set<std::string> matches(stored.begin(), stored.end());
  for (const auto& [match, journal] : journals_) {
    matches.insert(match);
  }
  return {matches.begin(), matches.end()};
}

void LenientShelf::remove_journal(const std::string& match) {
  journals_.erase(match);
  if (match != unkept_) {
    attempt([&] { disk_->remove_journal(match); });
  }
}

void LenientShelf::set_journal_aside(const std::string& match) {
  journals_.erase(match);
  attempt([&] { disk_->set_journal_aside(match); });
}

void LenientShelf::keep_replay(const std::string& match, std::int64_t started,
                               std::string_view bytes) {
  unkept_ = attempt([&] { disk_->keep_replay(match, started, bytes); }) ? "" : match;
}

std::optional<std::string> LenientShelf::replay(const std::string& match, std::int64_t started) {
  return disk_->replay(match, started);
}

void LenientShelf::check_writable() {
  attempt([this] { disk_->check_writable(); });
}

}  // namespace orbcade::server
