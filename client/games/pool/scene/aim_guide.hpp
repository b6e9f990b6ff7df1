// The lines that show where a stroke will send the balls, from the real physics.
#pragma once

#include <vector>

#include "client/games/pool/art/view_from_behind.hpp"

namespace orbcade::client::pool {

// The line to the first contact, the ghost ball and what follows. In practice, the whole path of
// every ball. Points are those under a ball, in metres.
struct AimGuide {
  struct Line {
    std::vector<rules::Vec3> points;
    gfx::Colour colour;
  };
  struct Ghost {
    rules::Vec3 foot;
    gfx::Colour colour;
    bool foul = false;
  };

  AimGuide(const rules::State& state, const rules::Cue& cue, bool pushing = false);

  void draw(gfx::Canvas& canvas) const;
  void draw(const ViewFromBehind& view) const;

  std::vector<Line> lines;
  std::optional<Ghost> contact;
  std::vector<Ghost> rests;
  std::vector<Place> landings;  // of the cue ball, when it jumps
};

}  // namespace orbcade::client::pool
