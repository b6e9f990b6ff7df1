#include "client/screens/studio/model/library.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/folder.hpp"

namespace orbcade::client::studio {
namespace {

namespace fs = std::filesystem;

// Without case or accents, so that "zoe" finds "Zoë".
std::string folded(const std::string& text) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
      static_cast<utf8proc_ssize_t>(text.size()), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(mapped, std::free);
  return length < 0 ? ascii_lower(text) : std::string(mapped, mapped + length);
}

Entry read_entry(const fs::path& file) {
  Entry entry{file};
  std::string words = file.stem().string();
  try {
    replay::Replay replay = replay::load(file);
    entry.header = std::move(replay.header);
    entry.end = replay.end;
    entry.result = std::move(replay.result);
    const replay::Header& header = entry.header;
    words += fmt::format(" {} {} {} {} {}", header.match, header.setup.game, header.setup.mode,
                         utc_day(header.started),
                         entry.result ? name(entry.result->outcome.reason) : "cut off");
    for (const Player& player : header.players) {
      words += ' ';
      words += player.name;
    }
  } catch (const std::runtime_error& fault) {
    entry.error = fault.what();
  }
  entry.words = folded(words);
  return entry;
}

}  // namespace

Ending ending_for(const Entry& entry, std::string_view player) {
  if (!entry.result) {
    return Ending::flawed;
  }
  const std::vector<Player>& players = entry.header.players;
  const auto is_player = [player](const Player& seat) {
    return !player.empty() && seat.id == player;
  };
  const std::optional<Seat> winner = entry.result->outcome.winner;
  if (!winner || index(*winner) >= players.size() ||
      std::none_of(players.begin(), players.end(), is_player)) {
    return Ending::any;
  }
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    if (is_player(players[seat]) && entry.result->outcome.is_won_by(seat_at(seat))) {
      return Ending::won;
    }
  }
  return Ending::lost;
}

Library::Library(const fs::path& folder) : folder_(folder) {
  try {
    notes_ = read_notes(folder);
  } catch (const std::runtime_error&) {
    notes_.clear();  // the next change says why, and writes nothing over them
  }
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  for (const fs::path& file : replay::list_folder(folder).files) {
    std::error_code ignored;
    found.emplace_back(fs::last_write_time(file, ignored), file);
  }
  std::sort(found.begin(), found.end());
  for (auto& [time, file] : std::span(found).last(std::min(found.size(), max_library_files))) {
    unread_.push_back(std::move(file));
  }
}

bool Library::read_next() {
  if (unread_.empty()) {
    return false;
  }
  entries_.push_back(read_entry(unread_.back()));
  if (const auto note = notes_.find(key_of(unread_.back())); note != notes_.end()) {
    entries_.back().note = note->second;
  }
  unread_.pop_back();
  return true;
}

std::string Library::key_of(const fs::path& file) const {
  return file.lexically_relative(folder_).generic_string();
}

// Another copy of the game may have written the notes since they were read.
void Library::annotate(const fs::path& file, const Note& note) {
  Notes notes = read_notes(folder_);
  notes[key_of(file)] = note;
  std::erase_if(notes, [](const auto& entry) { return entry.second == Note{}; });
  write_notes(folder_, notes);
  if (const auto entry = std::ranges::find(entries_, file, &Entry::file); entry != entries_.end()) {
    entry->note = note;
  }
}

void Library::remove(const fs::path& file) {
  const auto entry = std::ranges::find(entries_, file, &Entry::file);
  if (std::error_code failure; !fs::remove(file, failure) && failure) {
    throw FileError(fmt::format("cannot delete {}: {}", file.string(), failure.message()));
  }
  if (entry != entries_.end()) {
    const bool had_note = entry->note != Note{};
    entries_.erase(entry);
    if (had_note) {
      annotate(file, {});
    }
  }
}

std::vector<const Entry*> Library::find(const Query& query) const {
  std::vector<std::string> words;
  std::istringstream typed(folded(query.words));
  for (std::string word; typed >> word;) {
    words.push_back(word);
  }
  std::vector<const Entry*> found;
  for (const Entry& entry : entries_) {
    const auto occurs = [&entry](const std::string& word) {
      return entry.words.find(word) != std::string::npos ||
             (!entry.note.title.empty() &&
              folded(entry.note.title).find(word) != std::string::npos);
    };
    if ((!query.starred || entry.note.starred) &&
        (query.game.empty() || entry.header.setup.game == query.game) &&
        (query.ending == Ending::any || ending_for(entry, query.player) == query.ending) &&
        std::all_of(words.begin(), words.end(), occurs)) {
      found.push_back(&entry);
    }
  }
  std::stable_sort(found.begin(), found.end(), [&query](const Entry* left, const Entry* right) {
    if (query.order == Order::longest) {
      return left->end > right->end;
    }
    return query.order == Order::newest ? left->header.started > right->header.started
                                        : left->header.started < right->header.started;
  });
  return found;
}

}  // namespace orbcade::client::studio
