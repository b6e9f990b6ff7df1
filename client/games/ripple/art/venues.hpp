// Where it is played: each venue's scenery and music.
#pragma once

#include "client/games/venue.hpp"

namespace orbcade::client::ripple {

std::span<const Venue> venues();

}  // namespace orbcade::client::ripple
