#include "client/app/bookmark.hpp"

#include "client/connections/connections.hpp"
#include "client/screens/career/unfinished.hpp"
#include "common/os/files.hpp"

namespace orbcade::client {
namespace {

constexpr std::string_view bookmark_name = "playing";
constexpr std::size_t max_bookmark_bytes = 100;

}  // namespace

void Bookmark::follow(const Connections& connections) {
  const std::shared_ptr<session::LiveMatch> match = connections.offline_match();
  const std::string id = match && !match->result() ? match->info().id : "";
  if (std::exchange(match_, id) != id) {
    write_file_atomically(profile_ / bookmark_name, id);
  }
}

std::optional<MatchRequest> Bookmark::take(Shell& shell, Connections& connections) {
  const std::filesystem::path file = profile_ / bookmark_name;
  Memento left{1, exists(file) ? read_file(file, max_bookmark_bytes) : ""};
  if (left.match.empty()) {
    return std::nullopt;
  }
  write_file_atomically(file, "");
  for (const auto& [key, memento] : shell.progress().mementos) {
    left.value = memento.match == left.match && memento.value == 0 ? 0 : left.value;
  }
  return request_to_continue(shell, connections, left);
}

}  // namespace orbcade::client
