#include <fmt/core.h>

#include <cstdlib>

#include "client/platform/desktop/system.hpp"

namespace orbcade::client::os {

std::string locale_name() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
      return value;
    }
  }
  return "";
}

void show_failure(const std::string& reason) {
  fmt::print(stderr, "orbcade: {}\n", reason);
}

// The system's library exports all of it.
void load_opengl() {}

}  // namespace orbcade::client::os
