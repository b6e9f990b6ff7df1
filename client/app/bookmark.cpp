#include "client/app/bookmark.hpp"

#include "client/connections/connections.hpp"
#include "client/reports/bug_report.hpp"
#include "client/screens/studio/model/take_over.hpp"
#include "client/screens/studio/replay_scene.hpp"
#include "common/os/files.hpp"

namespace orbcade::client {
namespace {

constexpr std::string_view bookmark_name = "playing";
constexpr std::size_t max_bookmark_bytes = 100;

}  // namespace

void Bookmark::follow(const Connections& connections) {
  const std::shared_ptr<session::LiveMatch> match = connections.offline_match();
  // A match can be taken over in one seat only.
  const std::string id =
      match && !match->result() && match->info().local_seats.size() == 1 ? match->info().id : "";
  if (std::exchange(match_, id) != id) {
    write_file_atomically(profile_ / bookmark_name, id);
  }
}

std::optional<MatchRequest> Bookmark::take(Connections& connections) {
  const std::filesystem::path file = profile_ / bookmark_name;
  const std::string id = exists(file) ? read_file(file, max_bookmark_bytes) : "";
  if (id.empty()) {
    return std::nullopt;
  }
  write_file_atomically(file, "");
  connections.offline();  // which makes a replay of the match's journal
  const std::optional<std::filesystem::path> saved = find_replay(profile_, id);
  if (!saved) {
    return std::nullopt;
  }
  const std::shared_ptr<const studio::ReplayIndex> played = studio::load_replay_index(*saved);
  const auto so_far = std::make_shared<const replay::Replay>(
      studio::ready_to_take_over(*played, std::max(Tick{0}, played->end() - 1)));
  MatchRequest request{.setup = so_far->header.setup, .take_over = so_far, .resumed = true};
  for (int seat = 0; const Player& player : so_far->header.players) {
    player.bot_level ? request.bot_levels.push_back(*player.bot_level)
                     : void(request.take_seat = seat_at(seat));
    ++seat;
  }
  return request;
}

}  // namespace orbcade::client
