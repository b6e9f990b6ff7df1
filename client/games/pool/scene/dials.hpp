// The controls beside and below the table: power, spin, elevation, fine aim, status and buttons.
#pragma once

#include "client/games/pool/scene/commentary.hpp"
#include "client/games/pool/scene/show.hpp"

namespace orbcade::client::pool {

// What is open besides the table. The spin is in a compact screen's drawer; the others cover it.
enum class Sheet : std::uint8_t { none, spin, more, positions };

// They show `cue` and `power`, whoever is at the table, and answer only the player here.
void draw_dials(const Stage& stage, Striker& striker, const rules::Cue& cue, float power,
                Sheet& sheet);

// Returns the part of it that the status has.
Rect draw_footer(const Stage& stage, Show& show, Striker& striker, const Names& names,
                 Sheet& sheet);
void show_more_sheet(const Stage& stage, Show& show, Striker& striker, Sheet& sheet);
// The last row of a sheet. True if it is to close.
bool close_button(ui::Ui& ui, Rect& area);

}  // namespace orbcade::client::pool
