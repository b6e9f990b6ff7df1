// The parts of one line of a level file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orbcade::bubbles {

struct Word {
  std::u32string_view text;
  int column = 0;  // from 1
};

// `key = value` or `key: value`.
struct Property {
  std::u32string key;  // in lower case
  Word value;
};

// A comment starts with # or //, or with a semicolon that is followed by prose.
std::u32string_view without_comment(std::u32string_view line);
// Without the spaces, quotes and separators that a spreadsheet puts around a cell.
std::u32string_view trimmed(std::u32string_view text);

// If the line starts with [Level] or [Level 3], in any case, the position after it.
std::optional<std::size_t> after_header(std::u32string_view line);
std::optional<Property> split_property(std::u32string_view line);
// Splits at commas, semicolons and runs of white space. Two commas with nothing between them make
// an empty word, except at the end of the line.
std::vector<Word> split_words(std::u32string_view line);
// Up to six digits.
std::optional<int> whole_number(std::u32string_view text);

}  // namespace orbcade::bubbles
