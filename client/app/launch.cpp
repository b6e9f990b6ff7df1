#include "client/app/launch.hpp"

#include "client/games/catalogue/entries.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::client {

void Launch::set_play(std::string_view text) {
  const std::string play = ascii_lower(text);
  const std::size_t colon = play.find(':');
  const Game& found = find_game(catalogue(), play.substr(0, colon));
  game = find_entry(found.name).game;
  mode = find_mode(found, colon == std::string::npos ? "" : play.substr(colon + 1)).name;
}

}  // namespace orbcade::client
