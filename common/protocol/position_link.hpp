// A position to practise from, as a link: PAGE/#position=GAME.TEXT. No server is needed to open it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orbcade::protocol {

struct Position {
  std::string game;
  std::string text;  // letters, digits and -, in the game's own form

  bool operator==(const Position&) const = default;
};

// With no page, the link opens the desktop game.
std::string to_link(const Position& position, std::string_view page);
// From a link, which may stand in a sentence. Nothing if there is no such link.
std::optional<Position> position_in(std::string_view text);

}  // namespace orbcade::protocol
