#include "common/games/bubbles/levels/level_syntax.hpp"

#include <algorithm>

namespace orbcade::bubbles {
namespace {

constexpr std::u32string_view padding = U" \t\"";
constexpr std::u32string_view padding_and_separators = U" \t\",;";
constexpr std::size_t nowhere = std::u32string_view::npos;

char32_t lower_case(char32_t letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool is_letter(char32_t letter) {
  return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

std::u32string lower_case(std::u32string_view text) {
  std::u32string lowered;
  for (const char32_t letter : text) {
    lowered += lower_case(letter);
  }
  return lowered;
}

// After a code, a semicolon is a separator unless words follow it: "06;xx;06" is a bad row, and
// "06,06 ; the top row" has a comment.
bool opens_comment(std::u32string_view line, std::size_t semicolon) {
  if (line.find_first_not_of(padding) == semicolon) {
    return std::any_of(line.begin(), line.end(), is_letter);
  }
  const std::size_t next = line.find_first_not_of(padding, semicolon + 1);
  return line.find(';') == semicolon && line.rfind(';') == semicolon && next != nowhere &&
         is_letter(line[next]);
}

}  // namespace

std::u32string_view without_comment(std::u32string_view line) {
  // Inside a quoted value, such as a name, nothing is a comment.
  const std::size_t quote = line.find(U"= \"");
  const std::size_t mark = std::min(line.find('#'), line.find(U"//"));
  if (quote < std::min(mark, line.find(';')) && line.rfind('"') > quote + 2) {
    return line.substr(0, line.rfind('"') + 1);
  }
  line = line.substr(0, mark);
  const std::size_t semicolon = line.find(';');
  return semicolon != nowhere && opens_comment(line, semicolon) ? line.substr(0, semicolon) : line;
}

std::u32string_view trimmed(std::u32string_view text) {
  const std::size_t first = text.find_first_not_of(padding_and_separators);
  return first == nowhere
             ? std::u32string_view()
             : text.substr(first, text.find_last_not_of(padding_and_separators) + 1 - first);
}

std::optional<std::size_t> after_header(std::u32string_view line) {
  const std::size_t open = line.find_first_not_of(padding_and_separators);
  const std::size_t close = line.find(']');
  if (open == nowhere || line[open] != '[' || close == nowhere) {
    return std::nullopt;
  }
  const std::u32string inside = lower_case(trimmed(line.substr(open + 1, close - open - 1)));
  const std::u32string_view keyword = U"level";
  if (!inside.starts_with(keyword) ||
      inside.find_first_not_of(U" 0123456789", keyword.size()) != nowhere) {
    return std::nullopt;
  }
  return close + 1;
}

std::optional<Property> split_property(std::u32string_view line) {
  const std::size_t sign = line.find_first_of(U"=:");
  const std::u32string_view key = trimmed(line.substr(0, sign));
  if (sign == nowhere || key.empty() || !std::all_of(key.begin(), key.end(), is_letter)) {
    return std::nullopt;
  }
  const std::size_t value = std::min(line.find_first_not_of(padding, sign + 1), line.size());
  return Property{lower_case(key), {trimmed(line.substr(value)), static_cast<int>(value) + 1}};
}

std::vector<Word> split_words(std::u32string_view line) {
  std::vector<Word> words;
  bool cell_is_empty = true;
  for (std::size_t at = line.find_first_not_of(padding); at != nowhere;
       at = line.find_first_not_of(padding, at)) {
    const std::size_t end = std::min(line.find_first_of(padding_and_separators, at), line.size());
    if (end > at || cell_is_empty) {
      words.push_back({line.substr(at, end - at), static_cast<int>(at) + 1});
    }
    cell_is_empty = end == at;
    at = std::max(end, at + 1);
  }
  while (!words.empty() && words.back().text.empty()) {
    words.pop_back();
  }
  return words;
}

std::optional<int> whole_number(std::u32string_view text) {
  if (text.empty() || text.size() > 6 || text.find_first_not_of(U"0123456789") != nowhere) {
    return std::nullopt;
  }
  int value = 0;
  for (const char32_t digit : text) {
    value = 10 * value + static_cast<int>(digit - '0');
  }
  return value;
}

}  // namespace orbcade::bubbles
