// A length of time as a clock shows it.
#pragma once

#include <string>

namespace orbcade {

// 125 is "2:05".
inline std::string clock_text(int seconds) {
  return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") +
         std::to_string(seconds % 60);
}

}  // namespace orbcade
