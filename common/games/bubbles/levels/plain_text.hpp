// Text files as editors and spreadsheets save them, turned into lines of letters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orbcade::bubbles {

// Takes UTF-8, UTF-16 or Latin-1, and any line ending. Throws BadInput for malformed UTF-16.
// Odd kinds of space become plain ones, and invisible marks are left out.
std::vector<std::u32string> decode_lines(std::string_view bytes);

// Control characters become question marks, so that the result is safe to print.
std::string to_utf8(std::u32string_view letters);

}  // namespace orbcade::bubbles
