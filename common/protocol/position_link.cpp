#include "common/protocol/position_link.hpp"

#include <fmt/core.h>

#include "common/core/text.hpp"
#include "common/protocol/pasted.hpp"

namespace orbcade::protocol {

std::string to_link(const Position& position, std::string_view page) {
  return fmt::format("{}/#position={}.{}", page.empty() ? "orbcade://practice" : page,
                     position.game, position.text);
}

std::optional<Position> position_in(std::string_view text) {
  constexpr std::string_view mark = "position=";
  const std::string plain = ascii_lower(plain_form(text));
  const std::size_t found = plain.find(mark);
  if (found == std::string::npos) {
    return std::nullopt;
  }
  std::string_view rest = std::string_view(plain).substr(found + mark.size());
  const auto take_word = [&rest] {
    const std::string word(
        rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-")));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    return word;
  };
  return Position{take_word(), take_word()};
}

}  // namespace orbcade::protocol
