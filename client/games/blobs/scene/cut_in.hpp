// The banner that sweeps across a well at the great moments of a long chain.
#pragma once

#include "client/games/blobs/scene/sight.hpp"

namespace orbcade::client::blobs {

// Every fifth link has one, and so has the last of four or more.
bool has_cut_in(const Sight& sight);

// In the board's own coordinates. It follows from the board alone, so a replay can stop on it.
void draw_cut_in(const Stage& stage, const Sight& sight);

}  // namespace orbcade::client::blobs
