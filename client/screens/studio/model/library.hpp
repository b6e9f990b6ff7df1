// The replays in a folder, and the search over them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/screens/studio/model/notes.hpp"
#include "common/replay/replay.hpp"

namespace orbcade::client::studio {

inline constexpr std::size_t max_library_files = 20'000;

struct Entry {
  std::filesystem::path file;
  replay::Header header;
  Tick end{};
  std::optional<Result> result;
  std::string error;  // why the file cannot be read
  std::string words;  // what a search looks through, in lower case
  Note note;
};

enum class Ending : std::uint8_t { any, won, lost, flawed };
enum class Order : std::uint8_t { newest, oldest, longest };

struct Query {
  // Every word must occur in the title, names, game, mode, date, ending, match id or file name.
  std::string words;
  std::string game;  // empty for all
  Ending ending = Ending::any;
  Order order = Order::newest;
  std::string player;  // the id of whoever won or lost
  bool starred = false;

  bool operator==(const Query&) const = default;
};

// `won` or `lost` for a match that this player finished; else `flawed` or `any`.
Ending ending_for(const Entry& entry, std::string_view player);

class Library {
 public:
  // Lists the folder and those below it, and reads nothing yet. A missing folder is empty.
  explicit Library(const std::filesystem::path& folder);

  // Reads one more file, the most recent first. False once there are none left.
  bool read_next();
  std::size_t unread() const { return unread_.size(); }
  std::size_t size() const { return entries_.size(); }

  // Good until the next read or removal.
  std::vector<const Entry*> find(const Query& query) const;

  // Both throw FileError or BadInput.
  void annotate(const std::filesystem::path& file, const Note& note);
  void remove(const std::filesystem::path& file);

 private:
  std::string key_of(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  Notes notes_;
  std::vector<std::filesystem::path> unread_;
  std::vector<Entry> entries_;
};

}  // namespace orbcade::client::studio
