#include "client/engine/i18n/words.hpp"

#include <array>
#include <unordered_map>
#include <vector>

#include "common/core/text.hpp"

namespace orbcade::ui {

// The text of words.tsv and messages.tsv.
extern const std::string_view words_table;
extern const std::string_view messages_table;

namespace {

Language current_language = Language::english;

using Translations = std::unordered_map<std::string_view, std::array<std::string_view, 2>>;

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

Translations read_translations(std::string_view file) {
  Translations table;
  for (std::string_view rest = file; !rest.empty();) {
    std::string_view row = take_line(rest);
    const std::string_view english = take_until(row, '\t');
    const std::string_view german = take_until(row, '\t');
    if (!row.empty()) {
      table[english] = {german, row};
    }
  }
  return table;
}

// What stands in `text` where `pattern` has blanks, if the rest is the same.
std::optional<std::vector<std::string_view>> blanks_of(std::string_view pattern,
                                                       std::string_view text) {
  std::vector<std::string_view> blanks;
  for (bool first = true;; first = false) {
    const std::string_view fixed = pattern.substr(0, pattern.find("{}"));
    const bool last = fixed.size() == pattern.size();
    const std::size_t at = last ? text.rfind(fixed) : text.find(fixed);
    if (at == std::string_view::npos || (first && at != 0) ||
        (last && at + fixed.size() != text.size())) {
      return std::nullopt;
    }
    if (!first) {
      blanks.push_back(text.substr(0, at));
    }
    if (last) {
      return blanks;
    }
    text.remove_prefix(at + fixed.size());
    pattern.remove_prefix(fixed.size() + 2);
  }
}

}  // namespace

void set_language(Language language) {
  current_language = language;
}

std::string_view tr(std::string_view english) {
  if (current_language == Language::english) {
    return english;
  }
  static const Translations table = read_translations(words_table);
  const auto found = table.find(english);
  return found == table.end() ? english
                              : found->second.at(static_cast<std::size_t>(current_language) - 1);
}

std::optional<std::string> tr_message(std::string_view english) {
  if (current_language == Language::english) {
    return std::string(english);
  }
  static const Translations table = read_translations(messages_table);
  const std::size_t column = static_cast<std::size_t>(current_language) - 1;
  const Translations::value_type* best = nullptr;
  std::vector<std::string_view> blanks;
  for (const auto& row : table) {
    auto found = blanks_of(row.first, english);
    if (found && (best == nullptr || row.first.size() > best->first.size())) {
      best = &row;
      blanks = std::move(*found);
    }
  }
  if (best == nullptr) {
    return std::nullopt;
  }
  std::string words;
  std::string_view rest = best->second.at(column);
  for (const std::string_view blank : blanks) {
    words += take_until(rest, '{');
    take_until(rest, '}');
    // A blank may be a phrase of the table, such as "the name".
    const auto phrase = table.find(blank);
    words += phrase != table.end() ? phrase->second.at(column) : blank;
  }
  return words.append(rest);
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
    digits.insert(end - 3, current_language == Language::english ? "," : ".");
  }
  return digits;
}

}  // namespace orbcade::ui
