// The way through a game's rivals and venues, and what it unlocks.
#pragma once

#include "client/games/game_entry.hpp"

namespace orbcade::client {

Player player_of(const Rival& rival);
// Null unless the match is against one of the game's rivals.
const Rival* rival_among(const GameEntry& entry, std::span<const Player> players);
// From 0.
int step_of(const GameEntry& entry, const Rival& rival);
const Venue& home_of(const GameEntry& entry, const Rival& rival);
MatchRequest match_against(const GameEntry& entry, const Rival& rival);

// The game's own, and its scenes.
std::vector<Wardrobe> wardrobes_of(const GameEntry& entry);
bool is_unlocked(const Progress& progress, const GameEntry& entry, const Prize& prize);
// The rival's home, the scene that the player has chosen, or else one of those unlocked.
const Venue& venue_to_play_in(const GameEntry& entry, const session::MatchInfo& match,
                              const Progress& progress);

// A still view of it, which fills `area`.
void draw_venue(gfx::Canvas& canvas, const Venue& venue, const gfx::Rect& area);

}  // namespace orbcade::client
