// Finding replays among other files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orbcade::replay {

// By its first bytes, whatever its name. False for a file that cannot be read.
bool is_replay_file(const std::filesystem::path& file);

struct Listing {
  std::vector<std::filesystem::path> files;  // in order of name
  std::string error;                         // about the first folder that cannot be read
};

// The .orbreplay files in and below a folder, less the litter that other systems leave.
Listing list_folder(const std::filesystem::path& folder);

}  // namespace orbcade::replay
