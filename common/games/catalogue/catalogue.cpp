#include "common/games/catalogue/catalogue.hpp"

#include <vector>

#include "common/games/blobs/game.hpp"
#include "common/games/bubbles/game.hpp"
#include "common/games/pool/game.hpp"
#include "common/games/ripple/game.hpp"

namespace orbcade {

Catalogue catalogue() {
  static const std::vector<const Game*> games{
      &pool::game(),
      &bubbles::game(),
      &blobs::game(),
      &ripple::game(),
  };
  return games;
}

}  // namespace orbcade
