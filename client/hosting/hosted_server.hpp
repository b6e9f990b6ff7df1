// "Host a game": a real server inside the game's own process. Connect to it as to any other.
#pragma once

#include <filesystem>
#include <memory>

#include "client/session/session.hpp"
#include "common/protocol/invite.hpp"

namespace orbcade::session {

class HostedServer {
 public:
  // Open to the network on the usual port, or any free one, and announced on the LAN. Its
  // certificate, ratings and replays are kept in PROFILE/hosted. Throws std::runtime_error with a
  // message fit to show.
  HostedServer(Catalogue games, const std::filesystem::path& profile, const std::string& name,
               const std::string& listen_host);
  ~HostedServer();

  // For this process's own session.
  protocol::Address address() const;
  Login login(protocol::Identity identity, std::string name) const;
  // For others: it names this computer's address on the LAN.
  protocol::Invite invite() const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::session
