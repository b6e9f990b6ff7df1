#include "common/games/bubbles/plain_text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace orbcade::bubbles {
namespace {

std::u32string from_utf16(std::string_view bytes, bool big_endian) {
  std::u32string letters;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? at + 1 : at]);
    const char32_t unit = high << 8 | low;
    if (unit >> 10 == 0x37 && !letters.empty() && letters.back() >> 10 == 0x36) {
      letters.back() = 0x10000 + ((letters.back() & 0x3ff) << 10 | (unit & 0x3ff));
    } else {
      letters += unit;
    }
  }
  return letters;
}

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

// With no byte order mark, UTF-16 shows by the zero half of its first letter.
std::u32string decode_letters(std::string_view bytes) {
  if (bytes.starts_with("\xfe\xff") || (bytes.size() >= 2 && bytes[0] == '\0')) {
    return from_utf16(bytes, true);
  }
  if (bytes.starts_with("\xff\xfe") || (bytes.size() >= 2 && bytes[1] == '\0')) {
    return from_utf16(bytes, false);
  }
  return from_utf8_or_latin1(bytes);
}

utf8proc_category_t category_of(char32_t letter) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(letter));
}

}  // namespace

std::vector<std::u32string> decode_lines(std::string_view bytes) {
  constexpr char32_t dos_end_of_file = 0x1a;
  std::vector<std::u32string> lines(1);
  char32_t previous = 0;
  for (const char32_t letter : decode_letters(bytes)) {
    if (letter == '\r' || (letter == '\n' && previous != '\r')) {
      lines.emplace_back();
    } else if (letter != '\n' && letter != dos_end_of_file &&
               category_of(letter) != UTF8PROC_CATEGORY_CF) {
      lines.back() += category_of(letter) == UTF8PROC_CATEGORY_ZS ? U' ' : letter;
    }
    previous = letter;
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
