// The controls beside and below the table: power, spin, elevation, fine aim, status and buttons.
#pragma once

#include "client/games/pool/scene/commentary.hpp"
#include "client/games/pool/scene/show.hpp"

namespace orbcade::client::pool {

// What a compact screen has opened over the table, for lack of room beside it.
enum class Sheet : std::uint8_t { none, spin, more };

// They show `cue` and `power`, whoever is at the table, and answer only the player here.
void draw_dials(const Stage& stage, Striker& striker, const rules::Cue& cue, float power,
                Sheet& sheet);
void show_spin_sheet(const Stage& stage, Striker& striker, Sheet& sheet);

void draw_footer(const Stage& stage, Show& show, Striker& striker, const Names& names,
                 Sheet& sheet);
void show_more_sheet(const Stage& stage, Show& show, Striker& striker, Sheet& sheet);
// The last row of a sheet. True if it is to close.
bool close_button(ui::Ui& ui, Rect& area);

}  // namespace orbcade::client::pool
