#include "common/sim/setup.hpp"
#include "common/core/error.hpp"

#include <stdexcept>

namespace orbcade {

std::int32_t Setup::setting(std::string_view key) const {
  const auto found = settings.find(key);
  if (found == settings.end()) {
    throw std::out_of_range("there is no setting called " + std::string(key));
  }
  return found->second;
}

void Setup::refuse_level() const {
  if (!level.empty() && rules_version > 1) {
    throw BadInput("{} takes no level", game);
  }
}

}  // namespace orbcade
