#include "server/store/replays/journals.hpp"

#include <algorithm>
#include <exception>

#include "common/core/error.hpp"
#include "common/replay/file.hpp"

namespace orbcade::server {

void Journals::begin(const std::string& match, std::string_view bytes) {
  nodes_.guard([&] { replays_.begin_journal(match, bytes); });
  tails_[match] = {bytes.size()};
}

void Journals::add(const std::string& match, std::string_view bytes, bool durable) {
  if (const auto tail = tails_.find(match); tail != tails_.end()) {
    tail->second.unwritten += bytes;
    tail->second.durable = tail->second.durable || durable;
  }
}

void Journals::flush() {
  std::vector<JournalPart> parts;
  for (const auto& [match, tail] : tails_) {
    if (!tail.unwritten.empty()) {
      parts.push_back({match, tail.stored, tail.unwritten, tail.durable});
    }
  }
  // One journal that cannot be written does not hold back the others.
  std::exception_ptr fault;
  for (std::span<const JournalPart> rest = parts; !rest.empty();) {
    const auto some = rest.first(std::min(rest.size(), replays_.parts_per_write()));
    rest = rest.subspan(some.size());
    try {
      nodes_.guard([&] { replays_.extend_journals(some); });
      for (const JournalPart& part : some) {
        tails_.find(part.match)->second = {part.start + part.bytes.size()};
      }
    } catch (const std::exception&) {
      fault = std::current_exception();
    }
  }
  if (fault) {
    std::rethrow_exception(fault);
  }
}

replay::Replay Journals::read(const std::string& match) {
  std::optional<std::string> bytes = replays_.journal(match);
  if (!bytes) {
    throw BadInput("it has no journal");
  }
  if (const auto tail = tails_.find(match); tail != tails_.end()) {
    // A write can reach the replay storage and still be reported as failed.
    bytes->resize(std::min(bytes->size(), tail->second.stored));
    *bytes += tail->second.unwritten;
  }
  return replay::salvage(*bytes);
}

void Journals::remove(const std::string& match) {
  tails_.erase(match);
  nodes_.guard([&] { replays_.remove_journal(match); });
}

void Journals::set_aside(const std::string& match) {
  tails_.erase(match);
  nodes_.guard([&] { replays_.set_journal_aside(match); });
}

void Journals::forget_all() {
  tails_.clear();
}

}  // namespace orbcade::server
