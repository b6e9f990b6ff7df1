// How a player is shown: by a name and a face.
#pragma once

#include <span>
#include <string>

#include "client/engine/gfx/canvas.hpp"
#include "client/games/career/face.hpp"
#include "client/session/match_source.hpp"

namespace orbcade::client {

// "Casual", translated, for a level from 1.
std::string_view bot_level_name(int level);

// A bot's name is translated; a person's or a rival's is their own.
std::string shown_name(const Player& player);
// Among others, bots of one level are numbered, and a friend at the same computer is a guest.
std::string shown_name(std::span<const Player> players, Seat seat);
// "Ann", or for a team "Ann & Bob". It needs a winner.
std::string winner_name(std::span<const Player> players, const Outcome& outcome);
// "1523 · 42 ms", as far as they are known.
std::string rating_and_ping(const session::MatchSource& source, Seat seat);

// A player's own, on every screen. Until they choose, it follows from their name.
Looks looks_of(const Player& player);
gfx::Colour colour_of(const Player& player);
// Of a board or a cue. Partners share one.
gfx::Colour seat_colour(const session::MatchInfo& info, Seat seat);

void draw_avatar(gfx::Canvas& canvas, gfx::Vec2 centre, float radius, const Player& player,
                 Expression expression = Expression::calm);
void draw_avatar(gfx::Canvas& canvas, gfx::Vec2 centre, float radius,
                 std::span<const Player> players, Seat seat,
                 Expression expression = Expression::calm);

}  // namespace orbcade::client
