// How a party's evening stands: the table of points, and the podium that it ends on.
#pragma once

#include "client/engine/effects/particles.hpp"
#include "client/screens/community/hub.hpp"

namespace orbcade::client::party {

using Guest = v1::Party::Guest;

// The best first.
std::vector<const Guest*> ranked(const v1::Party& party);
// Null for one who has left.
const v1::Member* member_of(const v1::Room& room, const std::string& id);

// A row opens its player's profile. Returns a guest whom the owner has chosen to send away.
std::optional<v1::Player> draw_standings(community::Hub& hub, Rect area);
// For a screen that nobody scrolls: the rows shrink until all fit.
void draw_scoreboard(gfx::Canvas& canvas, Rect area, const v1::Room& room);

class Podium {
 public:
  void draw(Shell& shell, const Rect& area, const v1::Party& party);

 private:
  void celebrate(Shell& shell, const Rect& area);

  float age_ = 0;
  int volleys_ = 0;
  gfx::Particles confetti_;
};

}  // namespace orbcade::client::party
