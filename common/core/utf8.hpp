// Writing UTF-8.
#pragma once

#include <string>

namespace orbcade {

// The caller sees to it that `point` is a Unicode scalar value.
inline void append_utf8(std::string& text, char32_t point) {
  const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(more == 0 ? point : (0xFF80 >> more & 0xFF) | point >> (6 * more));
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | (point >> shift & 0x3F));
  }
}

}  // namespace orbcade
