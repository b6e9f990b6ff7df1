#include "client/engine/text/utf8.hpp"

#include <utf8.h>
#include <utf8proc.h>

namespace orbcade::gfx {

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t bytes =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(bytes > 0 ? static_cast<std::size_t>(bytes) : 1);
  return bytes > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

std::size_t previous_character(std::string_view text, std::size_t position) {
  while (position > 0) {
    --position;
    if ((text[position] & 0xc0) != 0x80) {
      break;
    }
  }
  return position;
}

std::size_t next_character(std::string_view text, std::size_t position) {
  std::string_view rest = text.substr(position);
  if (!rest.empty()) {
    take_character(rest);
  }
  return text.size() - rest.size();
}

int count_characters(std::string_view text) {
  int count = 0;
  for (; !text.empty(); ++count) {
    take_character(text);
  }
  return count;
}

std::string to_utf8(char32_t character) {
  std::string text;
  if (utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(character))) {
    utf8::append(character, text);
  }
  return text;
}

}  // namespace orbcade::gfx
