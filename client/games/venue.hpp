// Where a match is played: a sky, its scenery and its music.
#pragma once

#include <span>

#include "client/engine/audio/tune.hpp"
#include "client/engine/effects/backdrop.hpp"

namespace orbcade::client {

struct Venue {
  std::string_view name;
  std::string_view title;
  gfx::Mood mood;
  const audio::Tune* music = nullptr;
};

// That of the menus, and of a game that has none of its own.
const Venue& outer_space();

}  // namespace orbcade::client
