// A server inside the game's own process: for offline play, and for hosting on the LAN.
// Connect to it as to any other: Session(games, network.dialer(server.address()),
// server.login(me)).
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "client/session/session.hpp"
#include "common/protocol/invite.hpp"

namespace orbcade::link {

class LocalServer {
 public:
  // Open to this process alone. Matches are recorded into PROFILE/replays, even one that a crash
  // cuts short. With a seed, the first match uses it, the next seed + 1, and so on. It plays on
  // where the profile cannot be written.
  static LocalServer offline(Catalogue games, const std::filesystem::path& profile,
                             std::optional<std::uint64_t> seed = std::nullopt);
  // Open to the network on the usual port, or any free one, and announced on the LAN. Its
  // certificate, ratings and replays are kept in PROFILE/hosted. `listen_host` is for tests.
  static LocalServer lan(Catalogue games, const std::filesystem::path& profile,
                         const std::string& name, const std::string& listen_host = "0.0.0.0");
  // Both throw std::runtime_error with a message fit to show.

  LocalServer(LocalServer&&) noexcept;
  LocalServer& operator=(LocalServer&&) noexcept;
  ~LocalServer();

  // For this process's own session.
  protocol::Address address() const;
  Login login(protocol::Identity identity, std::string name) const;
  // For others: it names this computer's address on the LAN.
  protocol::Invite invite() const;

  // Why the offline server has failed to write a file, if it has since the last call.
  std::optional<std::string> take_save_failure();

  // The next match goes on from the end of `so_far` (see replay::cut_at), with the player in
  // `seat` and bots in the rest. Start it with Session::play_bots and the replay's setup.
  void take_over(replay::Replay so_far, Seat seat);

 private:
  struct Parts;

  explicit LocalServer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::link
