// Pieces that several screens draw.
#pragma once

#include "client/games/game_entry.hpp"
#include "client/gfx/easing.hpp"

namespace orbcade::client {

namespace ease = gfx::ease;
namespace theme = gfx::theme;
using gfx::Align;
using gfx::Colour;
using gfx::Icon;
using gfx::Rect;
using gfx::TextStyle;
using gfx::Vec2;
using gfx::Weight;
using ui::Key;
using ui::Look;
using ui::tr;

inline constexpr float row_height = 46;
inline constexpr float row_gap = 8;
inline constexpr std::array<std::string_view, max_bot_level> bot_level_names{
    "Beginner", "Casual", "Skilled", "Expert", "Master"};

// The window less its margins, and no larger than reads well.
Rect page_of(Rect area);
// Draws a panel, and returns its inside.
Rect open_panel(ui::Ui& ui, const Rect& area);
// Each of these takes its room off the top of `area`.
void draw_heading(gfx::Canvas& canvas, Rect& area, std::string_view title);
void draw_note(gfx::Canvas& canvas, Rect& area, std::string_view text, Align align = Align::left);
Rect next_row(Rect& area);

// A small floating panel.
void draw_plate(gfx::Canvas& canvas, const Rect& area, Colour colour);
// A plate with a spinner, at the top of the window.
void draw_notice(ui::Ui& ui, const Rect& window, std::string_view text);
// The small orb sways on the O as `turn` grows.
void draw_logo(gfx::Canvas& canvas, Vec2 left_middle, float size, float turn);
float logo_width(gfx::Canvas& canvas, float size);
void draw_emblem(gfx::Canvas& canvas, const GameEntry& entry, Vec2 centre, float radius);
// A disc with the name's first letter, or a robot.
void draw_avatar(gfx::Canvas& canvas, Vec2 centre, float radius, Colour colour,
                 std::string_view name, bool bot);

// The tips and the player's keys, scrolling if need be.
void draw_how_to_play(ui::Ui& ui, const Rect& area, const GameEntry& entry,
                      std::span<const Binding> bindings, bool two_players = false);
void draw_high_scores(gfx::Canvas& canvas, Rect area, std::span<const HighScore> scores,
                      std::optional<int> highlighted = std::nullopt);

// A message from the server or the system, translated and with a capital.
std::string sentence(std::string_view message);
// "Bubbles · Versus"
std::string mode_title(std::string_view game, std::string_view mode);

}  // namespace orbcade::client
