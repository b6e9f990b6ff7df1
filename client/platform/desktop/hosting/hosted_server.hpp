// "Host a game": a real server inside the game's own process. Connect to it as to any other.
#pragma once

#include <filesystem>
#include <memory>

#include "client/platform/desktop/hosting/port_lease.hpp"
#include "common/sim/game.hpp"

namespace orbcade::client {

class HostedServer final : public Hosting {
 public:
  // Open to the network on the usual port, or any free one, and announced on the LAN. Its
  // certificate, ratings and replays are kept in PROFILE/hosted. Throws std::runtime_error with a
  // message fit to show.
  HostedServer(Catalogue games, const std::filesystem::path& profile, const std::string& name,
               const std::string& listen_host, std::chrono::seconds lease = usual_lease);
  ~HostedServer() override;

  protocol::Address address() const override;
  // It names this computer's address on the LAN.
  protocol::Invite invite() const override;

  bool can_open_port() const override;
  void open_port(bool open) override;
  Reach reach() const override;

  // As Platform has them.
  static bool was_cut_off(const std::filesystem::path& profile);
  static void give_up(const std::filesystem::path& profile);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::client
