#include "common/games/bubbles/levels/plain_text.hpp"

#include <array>
#include <bit>

#include "common/core/text.hpp"
#include "common/core/utf8.hpp"

namespace orbcade::bubbles {
namespace {

// The first letter that UTF-8 writes in 2, 3 and 4 bytes, and the first that it cannot write.
constexpr std::array<char32_t, 4> first_of_length{0x80, 0x800, 0x10000, 0x110000};

// A byte that does not start valid UTF-8 is taken as Latin-1.
char32_t take_letter(std::string_view& bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  bool valid = length >= 2 && length <= 4 && length <= bytes.size();
  char32_t letter = lead & (0x7f >> length);
  for (std::size_t at = 1; valid && at < length; ++at) {
    valid = (bytes[at] & 0xc0) == 0x80;
    letter = letter << 6 | (bytes[at] & 0x3f);
  }
  valid = valid && letter >= first_of_length[length - 2] && letter < first_of_length.back();
  bytes.remove_prefix(valid ? length : 1);
  return valid ? letter : lead;
}

bool is_odd_space(char32_t letter) {
  return letter == 0xa0 || (letter >= 0x2000 && letter <= 0x200a) || letter == 0x202f ||
         letter == 0x205f || letter == 0x3000;
}

// Padding, DOS's end of file, a soft hyphen, zero-width and direction marks, a byte order mark.
bool is_invisible(char32_t letter) {
  return letter == 0 || letter == 0x1a || letter == 0xad ||
         (letter >= 0x200b && letter <= 0x200f) || (letter >= 0x202a && letter <= 0x202e) ||
         (letter >= 0x2060 && letter <= 0x2069) || letter == 0xfeff;
}

bool is_printable(char32_t letter) {
  return letter >= ' ' && (letter < 0x7f || letter >= 0xa0) && (letter < 0xd800 || letter > 0xdfff);
}

}  // namespace

std::vector<std::u32string> decode_lines(std::string_view bytes) {
  const std::string text = to_utf8_text(bytes);
  std::vector<std::u32string> lines;
  for (std::string_view rest = text; !rest.empty();) {
    std::u32string& line = lines.emplace_back();
    for (std::string_view left = take_line(rest); !left.empty();) {
      if (const char32_t letter = take_letter(left); !is_invisible(letter)) {
        line += is_odd_space(letter) ? U' ' : letter;
      }
    }
  }
  return lines;
}

std::string to_utf8(std::u32string_view letters) {
  std::string text;
  for (const char32_t letter : letters) {
    append_utf8(text, is_printable(letter) ? letter : '?');
  }
  return text;
}

}  // namespace orbcade::bubbles
