// The places where client/screens/community adds to the shell's screens. This base adds nothing, so
// a client that is launched without the real one never searches a network.
#pragma once

#include <filesystem>
#include <optional>

#include "client/games/shell.hpp"
#include "common/protocol/invite.hpp"

namespace orbcade::v1 {
class ServerMessage;
}

namespace orbcade::client {

class App;

enum class Channel : bool { lobby, room };

class Community {
 public:
  virtual ~Community() = default;

  // News of the shared server.
  virtual void forget_server() {}
  virtual void hear(const v1::ServerMessage& /*message*/) {}
  virtual void replay_saved(const std::string& /*match*/, const std::filesystem::path& /*file*/) {}
  // Opens the screen for a room where the player has a tournament's tie to play.
  virtual void open_tie() {}
  // In and between frames. True if there is something new to draw.
  virtual bool update() { return false; }

  // Returns the server that the player has picked.
  virtual std::optional<protocol::Invite> draw_servers(gfx::Rect /*area*/) { return std::nullopt; }
  virtual void draw_menu(gfx::Rect /*strip*/) {}
  virtual void draw_chat(gfx::Rect /*area*/, Channel /*channel*/) {}
  virtual void draw_over_match(gfx::Rect /*window*/) {}
  virtual void draw_over_all(gfx::Rect /*window*/) {}
};

}  // namespace orbcade::client
