// What several community screens draw, and the modes that they offer.
#pragma once

#include "client/screens/parts.hpp"

namespace orbcade::v1 {
class Player;
class Person;
class Room;
class Setup;
class Tournament;
}  // namespace orbcade::v1

namespace orbcade::client::community {

inline constexpr float list_row_height = 62;

// False for a game or mode that only a later release has.
bool is_playable(const v1::Setup& setup);
std::string title_of(const v1::Setup& setup);
// The modes that two can play.
const std::vector<v1::Setup>& duels();
bool choose_duel(ui::Ui& ui, const Rect& row, int& position);
// Tabs, of ladders() and of "All" and the games. True if the choice has changed.
bool choose_ladder(ui::Ui& ui, const Rect& strip, int& position);
bool choose_game_or_all(ui::Ui& ui, const Rect& strip, int& position);

// Nobody, for a position that it does not have.
const v1::Player& entrant_of(const v1::Tournament& tournament, std::uint32_t position);
// "Watching: Ann, Bob +3", with the members who have no seat.
std::string watchers_text(const v1::Room& room);
// "Playing Blobs"
std::string doing_text(const v1::Person& person);
// "Ann, Easy bot 1, Easy bot 2", or for a party whose it is.
std::string players_text(const v1::Room& room);
// "Swiss · Starts in 4 min · 5 of 8 players"
std::string state_text(const v1::Tournament& tournament, std::int64_t calendar_seconds);
std::string_view format_title(int format);
// "1:10", "4 min", "3 h 20 min" or "2 days"
std::string wait_text(std::int64_t seconds);
Colour colour_of(const v1::Player& player);
// In a modal: Escape or a pad's B, though a field may have the keyboard.
bool is_dismissed(const ui::Ui& ui);
void draw_badge(gfx::Canvas& canvas, Vec2 centre, int count, Colour colour);
// Each of these takes its room off one end of `row`.
void draw_face(gfx::Canvas& canvas, Rect& row, const v1::Player& player);
void draw_game_mark(gfx::Canvas& canvas, Rect& row, std::string_view game);
void draw_tag(gfx::Canvas& canvas, Rect& row, std::string_view text, Colour colour);
// A bold line, over a small one if there is one.
void draw_lines(gfx::Canvas& canvas, const Rect& row, std::string_view first,
                std::string_view second, Colour ink = theme::text);
void draw_empty(gfx::Canvas& canvas, const Rect& area, Icon icon, std::string_view text);

// A scrolling list. `draw` is given each row's number and place.
void draw_list(ui::Ui& ui, std::string_view label, const Rect& area, int rows,
               const std::function<void(int, Rect)>& draw, float height = list_row_height);
// Both draw a row's background and shrink `row` to its inside. The second is a button too.
void open_row(gfx::Canvas& canvas, Rect& row);
bool press_row(ui::Ui& ui, std::string_view id, Rect& row, bool selected = false);
// A row of a ranking, as a button. `place` counts from 0.
bool press_rank(ui::Ui& ui, Rect row, int place, const v1::Player& player, bool own,
                std::string_view detail, std::string_view figure);

}  // namespace orbcade::client::community
