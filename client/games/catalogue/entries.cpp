#include "client/games/catalogue/entries.hpp"

#include "common/core/error.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "found_entries.hpp"

namespace orbcade::client {

std::span<const GameEntry* const> game_entries() {
  static const std::vector<const GameEntry*> ordered = [] {
    const std::vector<const GameEntry*> found{ORBCADE_FOUND_ENTRIES};
    std::vector<const GameEntry*> entries;
    for (const Game* game : catalogue()) {
      std::ranges::copy_if(found, std::back_inserter(entries),
                           [game](const GameEntry* entry) { return entry->game == game->name; });
    }
    return entries;
  }();
  return ordered;
}

const GameEntry& find_entry(std::string_view game) {
  for (const GameEntry* entry : game_entries()) {
    if (entry->game == game) {
      return *entry;
    }
  }
  throw BadInput(fmt::format("this release cannot show the game \"{:.40}\"", game));
}

}  // namespace orbcade::client
