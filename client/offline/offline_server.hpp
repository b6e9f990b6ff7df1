// The server's logic inside the game, for playing without one. It has no socket, TLS, thread or
// database file, and runs only when it is told the time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "client/session/transport.hpp"
#include "common/replay/replay.hpp"
#include "common/sim/bot_driver.hpp"

namespace orbcade::server {
class Store;
}

namespace orbcade::session {

class OfflineServer {
 public:
  struct Options {
    // Matches are recorded into its replays/, even one that a crash cuts short. They are played
    // though it cannot be written.
    std::filesystem::path profile;
    // The first match uses it, the next seed + 1, and so on.
    std::optional<std::uint64_t> seed;
    Jobs thinker;
    std::function<std::string(std::size_t count)> random_bytes;
    std::function<std::int64_t()> calendar_seconds;
    std::string name = "Orbcade";
  };

  // Throws std::runtime_error with a message fit to show.
  OfflineServer(Catalogue games, const Options& options, Instant now);
  ~OfflineServer();

  // Its connections must not outlive the server.
  Dialer dialer();
  // Takes in what has been sent, and does all that is due.
  void update(Instant now);

  // Why it has failed to write a file, if it has since the last call.
  std::optional<std::string> take_save_failure();
  // The next match goes on from the end of `so_far` (see replay::cut_at), with the player in
  // `seat` and bots in the rest. Start it with Session::play_bots and the replay's setup.
  void take_over(replay::Replay so_far, Seat seat);
  // This bot plays in place of the last one in the next match.
  void stage_rival(Player rival);
  // For a test that plays the host.
  server::Store& store();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::session
