// How a player is shown: by a name, and by a face that follows from it.
#pragma once

#include <string>

#include "client/engine/gfx/canvas.hpp"
#include "common/replay/replay.hpp"

namespace orbcade::client {

// "Casual", translated, for a level from 1.
std::string_view bot_level_name(int level);
// A bot's name is translated; a person's is their own.
std::string shown_name(const Player& player);

void draw_avatar(gfx::Canvas& canvas, gfx::Vec2 centre, float radius, gfx::Colour colour,
                 std::string_view name, bool bot);

}  // namespace orbcade::client
