#include "common/protocol/pasted.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "common/protocol/crypto.hpp"

namespace orbcade::protocol {

std::string plain_form(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(
      unsigned_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(mapped, std::free);
  std::string plain = length < 0 ? std::string(text) : std::string(mapped, mapped + length);
  std::erase(plain, '\\');
  return plain;
}

std::string_view unwrapped(std::string_view text) {
  constexpr std::string_view marks = " \t\r\n\"'`*~|<>(),;!?";
  constexpr std::array<std::string_view, 10> quotes{"\u2018", "\u2019", "\u201A", "\u201C",
                                                    "\u201D", "\u201E", "\u00AB", "\u00BB",
                                                    "\u300C", "\u300D"};
  for (std::size_t before = std::string_view::npos; text.size() < before;) {
    before = text.size();
    text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
    text = text.substr(0, text.find_last_not_of(std::string(marks) + '.') + 1);
    for (const std::string_view quote : quotes) {
      text.remove_prefix(text.starts_with(quote) ? quote.size() : 0);
      text.remove_suffix(text.ends_with(quote) ? quote.size() : 0);
    }
  }
  return text;
}

}  // namespace orbcade::protocol
