#include "common/games/catalogue/catalogue.hpp"

#include <vector>

#include "common/games/ripple/game.hpp"

namespace orbcade {

Catalogue catalogue() {
  static const std::vector<const Game*> games{
      &ripple::game(),
  };
  return games;
}

}  // namespace orbcade
