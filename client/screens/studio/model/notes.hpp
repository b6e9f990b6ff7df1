// The names and stars that the player has given their replays. The files themselves never change.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace orbcade::client::studio {

inline constexpr int max_title_characters = 60;

struct Note {
  std::string title;
  bool starred = false;

  bool operator==(const Note&) const = default;
};

// By the replay's path within the folder.
using Notes = std::map<std::string, Note>;

// Both throw FileError. The first throws BadInput for a file that is there and cannot be read.
Notes read_notes(const std::filesystem::path& folder);
void write_notes(const std::filesystem::path& folder, const Notes& notes);

}  // namespace orbcade::client::studio
