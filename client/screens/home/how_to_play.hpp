// A game's tips, with their pictures, and the player's keys.
#pragma once

#include "client/screens/parts.hpp"

namespace orbcade::client {

// Shows the card over everything. `two_players` lists the keys for a shared keyboard.
enum class Lesson : std::uint8_t { showing, done, dismissed };
Lesson show_how_to_play(ui::Ui& ui, const GameEntry& entry, std::span<const Binding> bindings,
                        bool two_players);

// The tips alone, one below another, scrolling if need be.
void draw_tips(ui::Ui& ui, const Rect& area, const GameEntry& entry);

// Escape, B or Start.
bool dismissed(const ui::Ui& ui);

}  // namespace orbcade::client
