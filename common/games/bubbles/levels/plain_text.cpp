#include "common/games/bubbles/levels/plain_text.hpp"

#include <utf8.h>

#include "common/core/text.hpp"

namespace orbcade::bubbles {
namespace {

// The format reads a byte that does not start valid UTF-8 as Latin-1.
std::u32string letters_of(std::string_view bytes) {
  std::u32string letters;
  for (const char *at = bytes.data(), *const end = at + bytes.size(); at != end;) {
    const char* const invalid = utf8::find_invalid(at, end);
    utf8::utf8to32(at, invalid, std::back_inserter(letters));
    at = invalid;
    if (at != end) {
      letters += static_cast<unsigned char>(*at++);
    }
  }
  return letters;
}

// The next two are listed, not taken from Unicode's tables: those grow, and replays hold levels.
bool is_odd_space(char32_t letter) {
  return letter == 0xa0 || (letter >= 0x2000 && letter <= 0x200a) || letter == 0x202f ||
         letter == 0x205f || letter == 0x3000;
}

// DOS's end of file, a soft hyphen, zero-width and direction marks, a byte order mark.
bool is_invisible(char32_t letter) {
  return letter == 0x1a || letter == 0xad || (letter >= 0x200b && letter <= 0x200f) ||
         (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2060 && letter <= 0x2069) ||
         letter == 0xfeff;
}

bool is_printable(char32_t letter) {
  return letter >= ' ' && (letter < 0x7f || letter >= 0xa0) && (letter < 0xd800 || letter > 0xdfff);
}

}  // namespace

std::vector<std::u32string> decode_lines(std::string_view bytes) {
  std::string text = to_utf8_text(bytes);
  // Before lines are split, so that none can part a CR from its LF.
  std::erase(text, '\0');
  std::vector<std::u32string> lines;
  for (std::string_view rest = text; !rest.empty();) {
    std::u32string& line = lines.emplace_back();
    for (const char32_t letter : letters_of(take_line(rest))) {
      if (!is_invisible(letter)) {
        line += is_odd_space(letter) ? U' ' : letter;
      }
    }
  }
  return lines;
}

std::string to_utf8(std::u32string_view letters) {
  std::string text;
  for (const char32_t letter : letters) {
    utf8::append(is_printable(letter) ? letter : U'?', text);
  }
  return text;
}

}  // namespace orbcade::bubbles
