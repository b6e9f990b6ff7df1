#include "client/screens/studio/model/notes.hpp"

#include <nlohmann/json.hpp>

#include "common/core/error.hpp"
#include "common/os/files.hpp"

namespace orbcade::client::studio {
namespace {

// It is hidden, so that whatever reads a folder of replays passes it over.
constexpr std::string_view notes_name = ".notes.json";
constexpr std::size_t max_notes_bytes = 16 << 20;

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Note, title, starred)

Notes read_notes(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / notes_name;
  try {
    return exists(file) ? nlohmann::json::parse(read_file(file, max_notes_bytes)).get<Notes>()
                        : Notes{};
  } catch (const nlohmann::json::exception& fault) {
    throw BadInput("{} cannot be read: {}", file.string(), fault.what());
  }
}

void write_notes(const std::filesystem::path& folder, const Notes& notes) {
  write_file_atomically(
      folder / notes_name,
      nlohmann::json(notes).dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

}  // namespace orbcade::client::studio
