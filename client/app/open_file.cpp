#include "client/app/open_file.hpp"

#include "client/games/catalogue/entries.hpp"
#include "client/screens/studio/studio.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/folder.hpp"

namespace orbcade::client {

void open_by_content(Shell& shell, const std::filesystem::path& file) {
  if (replay::is_replay_file(file)) {
    shell.push(studio::viewer(shell, file));
    return;
  }
  const auto entries = game_entries();
  auto owner = std::ranges::find_if(entries, [&file](const GameEntry* entry) {
    return entry->knows_file != nullptr && entry->knows_file(file);
  });
  // Where the content tells nothing, the name says who can best explain what is wrong.
  const std::string extension = ascii_lower(file.extension().string());
  if (owner == entries.end() && !extension.empty()) {
    owner = std::ranges::find(entries, extension, &GameEntry::file_extension);
  }
  if (owner != entries.end()) {
    (*owner)->open_file(shell, file);
  } else if (extension == replay::extension) {
    shell.push(studio::viewer(shell, file));
  } else {
    read_file(file, replay::max_file_bytes);  // it may be that it cannot be read at all
    throw BadInput("{} is neither a replay nor a level file", file.string());
  }
}

}  // namespace orbcade::client
