// All text shown to the player goes through the gettext catalogues beside this file.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/core/message.hpp"

namespace orbcade::ui {

enum class Language : std::uint8_t { english, german, spanish, french, portuguese, japanese };

inline constexpr std::array<std::string_view, 6> language_codes{"en", "de", "es", "fr", "pt", "ja"};

// From a locale's name, such as "de_AT.UTF-8" or "es-MX".
std::optional<Language> language_of(std::string_view locale);
void set_language(Language language);
// For tests: while this is set, it is told of each text that the catalogue lacks.
extern std::function<void(std::string_view english)> on_missing;

// Returns `english` itself where the catalogue has no entry.
std::string_view tr(std::string_view english);

// tr("Level {}", 3)
template <class First, class... Rest>
std::string tr(std::string_view english, const First& first, const Rest&... rest) {
  return fmt::vformat(tr(english), fmt::make_format_args(first, rest...));
}

// The form that the language has for `count`, as in tr_count("{} point", "{} points", n, n).
std::string_view tr_count(std::string_view one, std::string_view many, std::int64_t count);
template <class First, class... Rest>
std::string tr_count(std::string_view one, std::string_view many, std::int64_t count,
                     const First& first, const Rest&... rest) {
  return fmt::vformat(tr_count(one, many, count), fmt::make_format_args(first, rest...));
}

// By its id. Empty if the language is not English and the catalogue lacks it.
std::optional<std::string> tr_message(const Message& message);

// 12,345, as the language writes it.
std::string grouped(std::int64_t number);

}  // namespace orbcade::ui
