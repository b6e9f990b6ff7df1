#include "client/ui/words.hpp"

#include <array>
#include <unordered_map>

#include "common/core/text.hpp"

namespace orbcade::ui {

// The text of words.tsv.
extern const std::string_view words_table;

namespace {

Language current_language = Language::english;

using Translations = std::unordered_map<std::string_view, std::array<std::string_view, 2>>;

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

Translations read_translations() {
  Translations table;
  for (std::string_view rest = words_table; !rest.empty();) {
    std::string_view row = take_line(rest);
    const std::string_view english = take_until(row, '\t');
    const std::string_view german = take_until(row, '\t');
    if (!row.empty()) {
      table[english] = {german, row};
    }
  }
  return table;
}

}  // namespace

void set_language(Language language) {
  current_language = language;
}

std::string_view tr(std::string_view english) {
  if (current_language == Language::english) {
    return english;
  }
  static const Translations table = read_translations();
  const auto found = table.find(english);
  return found == table.end() ? english
                              : found->second.at(static_cast<std::size_t>(current_language) - 1);
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
    digits.insert(end - 3, current_language == Language::english ? "," : ".");
  }
  return digits;
}

std::string clock_text(int seconds) {
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace orbcade::ui
