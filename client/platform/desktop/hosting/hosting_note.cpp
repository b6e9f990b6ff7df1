#include "client/platform/desktop/hosting/hosting_note.hpp"

#include <nlohmann/json.hpp>

#include "common/os/files.hpp"

namespace orbcade::client {
namespace {

constexpr std::string_view note_name = "hosting.json";
constexpr std::size_t max_note_bytes = 4096;

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HostingNote, is_running, port, secret, open_until,
                                                wants_port_open)

HostingNote HostingNote::read(const std::filesystem::path& data) {
  try {
    return nlohmann::json::parse(read_file(data / note_name, max_note_bytes)).get<HostingNote>();
  } catch (const std::exception&) {
    return {};
  }
}

void HostingNote::write(const std::filesystem::path& data) const {
  write_file_atomically(data / note_name, nlohmann::json(*this).dump(1) + '\n', Readers::owner);
}

}  // namespace orbcade::client
