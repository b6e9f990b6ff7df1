#include "client/engine/i18n/words.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <unordered_map>
#include <vector>

namespace orbcade::ui {

std::function<void(std::string_view)> on_missing;

struct CompiledCatalogue {
  const std::string_view* bytes;
  std::size_t (*plural_form)(std::uint64_t count);
};

#include "catalogues.inc"

namespace {

Language current_language = Language::english;

// From an id to its translation, in which a NUL parts one plural form from the next.
using Translations = std::unordered_map<std::string_view, std::string_view>;

// libintl reads only files, and only for a locale that the system has, so it cannot serve a
// browser.
Translations read_mo(std::string_view file) {
  const auto word = [file](std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, &file.at(offset), sizeof value);
    return value;
  };
  const auto text = [&](std::size_t table, std::size_t row) {
    return file.substr(word(table + 8 * row + 4), word(table + 8 * row));
  };
  Translations table;
  for (std::size_t row = 0; row < word(8); ++row) {
    const std::string_view id = text(word(12), row);
    table[id.substr(0, id.find('\0'))] = text(word(16), row);
  }
  table.erase("");  // the catalogue's header
  return table;
}

std::optional<std::string_view> look_up(std::string_view id, std::int64_t count = 1) {
  if (current_language == Language::english) {
    return std::nullopt;
  }
  static std::array<Translations, catalogues.size()> tables;
  const std::size_t which = static_cast<std::size_t>(current_language) - 1;
  Translations& table = tables.at(which);
  if (table.empty()) {
    table = read_mo(*catalogues.at(which).bytes);
  }
  const auto found = table.find(id);
  if (found == table.end()) {
    if (on_missing) {
      on_missing(id);
    }
    return std::nullopt;
  }
  std::string_view forms = found->second;
  for (std::size_t skipped = catalogues.at(which).plural_form(std::abs(count)); skipped > 0;
       --skipped) {
    forms.remove_prefix(forms.find('\0') + 1);
  }
  return forms.substr(0, forms.find('\0'));
}

}  // namespace

std::optional<Language> language_of(std::string_view locale) {
  for (std::size_t known = 0; known < language_codes.size(); ++known) {
    if (language_codes.at(known) == locale.substr(0, locale.find_first_of("_-.@"))) {
      return static_cast<Language>(known);
    }
  }
  return std::nullopt;
}

void set_language(Language language) {
  current_language = language;
}

std::string_view tr(std::string_view english) {
  return look_up(english).value_or(english);
}

std::string_view tr_count(std::string_view one, std::string_view many, std::int64_t count) {
  return look_up(one, count).value_or(count == 1 ? one : many);
}

std::optional<std::string> tr_message(const Message& message) {
  if (current_language == Language::english) {
    return message.text();
  }
  const std::optional<std::string_view> pattern = look_up(message.id());
  std::vector<std::string> arguments;
  for (const Message& argument : message.arguments()) {
    arguments.push_back(tr_message(argument).value_or(argument.text()));
  }
  try {
    return pattern ? std::optional(fill_blanks(*pattern, arguments)) : std::nullopt;
  } catch (const fmt::format_error&) {
    return std::nullopt;  // a server sent too few arguments
  }
}

std::string grouped(std::int64_t number) {
  constexpr std::array<std::string_view, language_codes.size()> separators{",",      ".", ".",
                                                                           "\u00a0", ".", ","};
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
    digits.insert(end - 3, separators.at(static_cast<std::size_t>(current_language)));
  }
  return digits;
}

}  // namespace orbcade::ui
