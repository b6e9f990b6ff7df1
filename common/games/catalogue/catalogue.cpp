#include "common/games/catalogue/catalogue.hpp"

#include <vector>

namespace orbcade {

Catalogue catalogue() {
  static const std::vector<const Game*> games{};
  return games;
}

}  // namespace orbcade
