// Where it is played: each venue's scenery and music.
#pragma once

#include "client/games/venue.hpp"

namespace orbcade::client::blobs {

std::span<const Venue> venues();

}  // namespace orbcade::client::blobs
