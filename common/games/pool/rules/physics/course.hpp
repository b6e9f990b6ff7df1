// Where one moving ball would go on an otherwise empty table.
#pragma once

#include "common/games/pool/rules/physics/motion.hpp"

namespace orbcade::pool {

struct Box {
  Vec2 low;
  Vec2 high;
};

enum class Ending : std::uint8_t { phase, cushion, jaw, pocket };

// A motion up to the first thing that ends it.
struct Course {
  double end = forever;
  Ending ending = Ending::phase;
  std::uint8_t pocket = 0;
  Vec2 inward;  // from the ball into the cushion or jaw
  Box box;      // holds the ball's centre throughout
};

Course plot_course(const Bed& bed, const Motion& motion);

}  // namespace orbcade::pool
