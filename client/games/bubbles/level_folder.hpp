// The player's own level files.
#pragma once

#include <filesystem>

#include "common/games/bubbles/level.hpp"

namespace orbcade::client::bubbles {

inline constexpr std::size_t max_listed_files = 200;

struct ShelvedFile {
  std::filesystem::path path;
  std::string text;                             // as it is on disk
  std::vector<orbcade::bubbles::Level> levels;  // none if there is an error
  std::string error;
  std::string warning;  // the first
};

std::filesystem::path levels_folder(const std::filesystem::path& profile);
// Never throws: what is wrong goes in `error`.
ShelvedFile load_level_file(const std::filesystem::path& file);
// In order of name, without hidden files and backups. Frozen Bubble's have no extension, so any
// name will do.
std::vector<ShelvedFile> load_level_folder(const std::filesystem::path& profile);

}  // namespace orbcade::client::bubbles
