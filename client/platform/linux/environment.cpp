#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "client/platform/desktop/system.hpp"

namespace orbcade::client::os {

std::filesystem::path default_profile_folder() {
  if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/') {
    return std::filesystem::path(data) / "orbcade";
  }
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / ".local" / "share" / "orbcade";
}

std::string locale_name() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
      return value;
    }
  }
  return "";
}

bool stderr_is_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

void survive_broken_pipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace orbcade::client::os
