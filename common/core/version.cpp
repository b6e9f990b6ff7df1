#include "common/core/version.hpp"

namespace orbcade {

std::string_view version() {
  return ORBCADE_VERSION;
}

}  // namespace orbcade
