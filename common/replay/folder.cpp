#include "common/replay/folder.hpp"

#include <algorithm>
#include <fstream>

#include "common/core/text.hpp"
#include "common/os/paths.hpp"
#include "common/replay/file.hpp"

namespace orbcade::replay {

bool is_replay_file(const std::filesystem::path& file) {
  // Not the whole signature: a replay that was mangled as text is still one, and is named so.
  constexpr std::string_view word = "ORBREPLAY";
  std::string start(word.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == word;
}

Listing list_folder(const std::filesystem::path& folder) {
  Listing listing;
  for (std::vector<std::filesystem::path> folders{folder}; !folders.empty();) {
    const std::filesystem::path next = std::move(folders.back());
    folders.pop_back();
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(next, failure), end; !failure && entry != end;
         entry.increment(failure)) {
      if (is_litter(entry->path())) {
        continue;
      }
      std::error_code ignored;
      if (entry->is_directory(ignored) && !entry->is_symlink(ignored)) {
        folders.push_back(entry->path());
      } else if (ascii_lower(entry->path().extension().string()) == extension &&
                 entry->is_regular_file(ignored)) {
        listing.files.push_back(entry->path());
      }
    }
    if (failure && listing.error.empty()) {
      listing.error = "cannot read " + next.string() + ": " + failure.message();
    }
  }
  std::ranges::sort(
      listing.files, {}, [](const auto& file) -> auto& { return file.native(); });
  return listing;
}

}  // namespace orbcade::replay
