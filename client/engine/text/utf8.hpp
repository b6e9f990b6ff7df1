// Walking UTF-8 text that may be malformed.
#pragma once

#include <string>
#include <string_view>

namespace orbcade::gfx {

// Removes the first character of a text that is not empty. A bad byte gives U+FFFD.
char32_t take_character(std::string_view& text);
// Where the character before, or after, the one at `position` starts.
std::size_t previous_character(std::string_view text, std::size_t position);
std::size_t next_character(std::string_view text, std::size_t position);
int count_characters(std::string_view text);
std::string to_utf8(char32_t character);

}  // namespace orbcade::gfx
