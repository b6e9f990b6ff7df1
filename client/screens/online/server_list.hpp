// The servers to pick from: those found on the LAN, the favourites, and those visited lately.
#pragma once

#include <map>

#include "client/games/shell.hpp"
#include "client/profile/profile.hpp"
#include "client/screens/online/ping_probe.hpp"

namespace orbcade::client {

class ServerList {
 public:
  ServerList(Shell& shell, Profile& profile)
      : shell_(shell), profile_(profile), search_(shell.platform().search_lan()) {}

  // Searches the LAN and measures pings. True if there is news.
  bool update();
  std::optional<protocol::Invite> draw(gfx::Rect area);
  std::optional<protocol::Invite> draw_nearby(gfx::Rect area);

 private:
  bool measure_pings();
  std::optional<protocol::Invite> draw_known(gfx::Rect area);

  Shell& shell_;
  Profile& profile_;
  std::unique_ptr<session::LanSearch> search_;  // null where the platform has none
  std::vector<std::string> in_view_;            // only their pings are measured
  std::map<std::string, PingProbe> probes_;
};

}  // namespace orbcade::client
