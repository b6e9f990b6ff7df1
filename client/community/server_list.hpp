// The servers to pick from: those found on the LAN, the favourites, and those visited lately.
#pragma once

#include "client/link/lan_search.hpp"
#include "client/screens/app.hpp"

namespace orbcade::client::community {

class ServerList {
 public:
  explicit ServerList(App& app) : app_(app) {}

  // Searches the LAN while the list shows, and keeps the ping of the server in use.
  bool update();
  std::optional<wire::Invite> draw(gfx::Rect area);

 private:
  void note_ping();
  std::optional<wire::Invite> draw_nearby(gfx::Rect area);
  std::optional<wire::Invite> draw_known(gfx::Rect area);

  App& app_;
  std::optional<link::LanSearch> search_;
  std::string pinged_;
  Instant next_ping_note_;
};

}  // namespace orbcade::client::community
