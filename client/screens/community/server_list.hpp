// The servers to pick from: those found on the LAN, the favourites, and those visited lately.
#pragma once

#include <map>

#include "client/screens/community/ping_probe.hpp"
#include "client/screens/shell/app.hpp"
#include "client/session/lan_search.hpp"

namespace orbcade::client::community {

class ServerList {
 public:
  explicit ServerList(App& app) : app_(app) {}

  // While the list shows, searches the LAN and measures pings. True if there is news.
  bool update();
  std::optional<protocol::Invite> draw(gfx::Rect area);

 private:
  bool measure_pings();
  std::optional<protocol::Invite> draw_nearby(gfx::Rect area);
  std::optional<protocol::Invite> draw_known(gfx::Rect area);

  App& app_;
  std::optional<session::LanSearch> search_;
  std::vector<std::string> in_view_;  // only their pings are measured
  std::map<std::string, PingProbe> probes_;
};

}  // namespace orbcade::client::community
