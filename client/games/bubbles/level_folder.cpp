#include "client/games/bubbles/level_folder.hpp"

#include <algorithm>

#include "common/core/files.hpp"
#include "common/core/text.hpp"

namespace orbcade::client::bubbles {

std::filesystem::path levels_folder(const std::filesystem::path& profile) {
  return profile / "levels";
}

ShelvedFile load_level_file(const std::filesystem::path& file) {
  ShelvedFile shelved{.path = file};
  try {
    shelved.text = read_file(file, orbcade::bubbles::max_level_file_bytes);
  } catch (const std::runtime_error& failure) {
    shelved.error = failure.what();
    return shelved;
  }
  orbcade::bubbles::LevelFile read = orbcade::bubbles::read_levels(shelved.text);
  if (const orbcade::bubbles::Problem* error = read.first_error()) {
    shelved.error = error->describe(file.filename().string());
    return shelved;
  }
  shelved.levels = std::move(read.levels);
  if (!read.problems.empty()) {
    shelved.warning = read.problems.front().describe(file.filename().string());
  }
  return shelved;
}

std::vector<ShelvedFile> load_level_folder(const std::filesystem::path& profile) {
  std::vector<std::filesystem::path> paths;
  std::error_code missing;
  for (const auto& item : std::filesystem::directory_iterator(levels_folder(profile), missing)) {
    const std::string name = item.path().filename().string();
    if (item.is_regular_file(missing) && !name.starts_with('.') && !name.ends_with('~') &&
        !name.ends_with(".bak")) {
      paths.push_back(item.path());
    }
  }
  std::ranges::sort(paths, {}, [](const std::filesystem::path& path) {
    return std::pair(ascii_lower(path.string()), path.string());
  });
  paths.resize(std::min(paths.size(), max_listed_files));
  std::vector<ShelvedFile> files(paths.size());
  std::ranges::transform(paths, files.begin(), load_level_file);
  return files;
}

}  // namespace orbcade::client::bubbles
