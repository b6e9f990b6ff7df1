// The catalogue that all text shown to the player goes through, keyed by the English text.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace orbcade::ui {

enum class Language : std::uint8_t { english, german, spanish };

void set_language(Language language);

// Returns `english` itself where the catalogue has no entry.
std::string_view tr(std::string_view english);

// tr("Level {}", 3)
template <class First, class... Rest>
std::string tr(std::string_view english, const First& first, const Rest&... rest) {
  return fmt::vformat(tr(english), fmt::make_format_args(first, rest...));
}

// For a sentence that arrives with its blanks filled in, from the server or the system: finds the
// row of messages.tsv that it fits. Empty if the language is not English and none does.
std::optional<std::string> tr_message(std::string_view english);

// 12,345, as the language writes it.
std::string grouped(std::int64_t number);

}  // namespace orbcade::ui
