#include "common/games/bubbles/plain_text.hpp"

#include <utf8proc.h>

#include <array>

#include "common/core/text.hpp"

namespace orbcade::bubbles {
namespace {

std::u32string from_utf8_or_latin1(std::string_view bytes) {
  std::u32string letters;
  while (!bytes.empty()) {
    utf8proc_int32_t letter = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                         static_cast<utf8proc_ssize_t>(bytes.size()), &letter);
    letters += length > 0 ? static_cast<char32_t>(letter) : static_cast<unsigned char>(bytes[0]);
    bytes.remove_prefix(length > 0 ? length : 1);
  }
  return letters;
}

utf8proc_category_t category_of(char32_t letter) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(letter));
}

}  // namespace

std::vector<std::u32string> decode_lines(std::string_view bytes) {
  constexpr char32_t dos_end_of_file = 0x1a;
  const std::string text = to_utf8_text(bytes);
  std::vector<std::u32string> lines;
  for (std::string_view rest = text; !rest.empty();) {
    std::u32string& line = lines.emplace_back();
    for (const char32_t letter : from_utf8_or_latin1(take_line(rest))) {
      if (letter != dos_end_of_file && category_of(letter) != UTF8PROC_CATEGORY_CF) {
        line += category_of(letter) == UTF8PROC_CATEGORY_ZS ? U' ' : letter;
      }
    }
  }
  return lines;
}

std::string to_utf8(std::u32string_view letters) {
  std::string text;
  for (const char32_t letter : letters) {
    const utf8proc_category_t category = category_of(letter);
    const bool printable = category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CS;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t length =
        utf8proc_encode_char(printable ? static_cast<utf8proc_int32_t>(letter) : '?', bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
  }
  return text;
}

}  // namespace orbcade::bubbles
