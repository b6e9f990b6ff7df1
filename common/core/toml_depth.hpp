// toml++ follows a dotted key by recursion, with no limit, so "a.a.a..." can overflow the stack.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "common/core/error.hpp"

namespace orbcade {

inline constexpr int max_toml_dots = 4000;

// Counting every dot needs no parser, and no real file comes near the limit.
inline void check_toml_depth(std::string_view text) {
  if (std::count(text.begin(), text.end(), '.') > max_toml_dots) {
    throw BadInput("the file has more than " + std::to_string(max_toml_dots) + " dots");
  }
}

}  // namespace orbcade
