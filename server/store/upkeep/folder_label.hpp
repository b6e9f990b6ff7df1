// The file in which a data folder notes whose it is, where its data lives, and what its key is.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace orbcade::server {

inline constexpr std::string_view label_file = "arcade.json";

struct FolderLabel {
  std::string arcade;
  bool in_postgres = false;
  // The fingerprint of the key that the server made, if it has made one.
  std::string key;

  bool operator==(const FolderLabel&) const = default;
};

// Nothing for a new folder, or one of the first release. Both throw FileError.
std::optional<FolderLabel> read_label(const std::filesystem::path& data);
void write_label(const std::filesystem::path& data, const FolderLabel& label);

}  // namespace orbcade::server
