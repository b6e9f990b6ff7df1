#include "server/store/upkeep/folder_label.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/replay/json_fields.hpp"

namespace orbcade::server {
namespace {

constexpr int label_format = 1;

}  // namespace

std::optional<FolderLabel> read_label(const std::filesystem::path& data) {
  const std::filesystem::path file = data / label_file;
  if (!std::filesystem::exists(file)) {
    return std::nullopt;
  }
  try {
    const replay::Json label =
        replay::parse_object(to_utf8_text(read_file(file, replay::max_line_bytes)));
    if (replay::integer_member(label, "format", 1, INT32_MAX) > label_format) {
      throw FileError(file.string() + " is from a newer release");
    }
    return FolderLabel{replay::text_member(label, "arcade"),
                       replay::text_member(label, "database") == "postgresql",
                       replay::text_member(label, "key")};
  } catch (const BadInput& fault) {
    throw FileError(fmt::format(
        "{} is damaged: {}. If the rest of the folder is sound, delete it, and it is made again",
        file.string(), fault.what()));
  }
}

void write_label(const std::filesystem::path& data, const FolderLabel& label) {
  const replay::Json line{{"format", label_format},
                          {"arcade", label.arcade},
                          {"database", label.in_postgres ? "postgresql" : "sqlite"},
                          {"key", label.key}};
  write_file_atomically(data / label_file, replay::to_line(line) + "\n", Readers::owner);
}

}  // namespace orbcade::server
