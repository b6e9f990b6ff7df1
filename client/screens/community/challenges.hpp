// Challenges and invitations: making one, and answering another's. They show over any screen.
#pragma once

#include <optional>

#include "client/engine/gfx/geometry.hpp"
#include "common/core/clock.hpp"
#include "orbcade/v1/protocol.pb.h"

namespace orbcade::client::community {

class Hub;

class Challenges {
 public:
  explicit Challenges(Hub& hub) : hub_(hub) {}

  void clear();
  void hear(const v1::ServerMessage& message);
  void draw(gfx::Rect window);

  // Asks which game, and then sends it.
  void prepare(const v1::Player& rival) { rival_ = rival; }
  void send(const std::string& player);
  // To the player's own room.
  void invite(const std::string& player) const;

  // Among the two-player modes.
  int mode = 0;

 private:
  void draw_form();
  void draw_call(gfx::Rect window, const v1::Challenged& call, float time_left);

  Hub& hub_;
  std::optional<v1::Player> rival_;
  std::optional<v1::Challenged> call_;
  Instant called_at_;
};

}  // namespace orbcade::client::community
