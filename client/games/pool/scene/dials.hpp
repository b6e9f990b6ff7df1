// The controls beside and below the table: power, spin, elevation, fine aim, status and buttons.
#pragma once

#include "client/games/pool/scene/commentary.hpp"
#include "client/games/pool/scene/show.hpp"

namespace orbcade::client::pool {

// They show `cue` and `power`, whoever is at the table, and answer only the player here.
void draw_dials(const Stage& stage, Striker& striker, const rules::Cue& cue, float power);

void draw_footer(const Stage& stage, Show& show, Striker& striker, const Names& names);

}  // namespace orbcade::client::pool
