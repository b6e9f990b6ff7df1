#include "client/screens/community/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/engine/audio/cues.hpp"
#include "client/games/catalogue/entries.hpp"
#include "common/core/clock_text.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"
#include "orbcade/v1/presence.pb.h"

namespace orbcade::client::community {

bool is_playable(const v1::Setup& setup) {
  return std::ranges::any_of(catalogue(), [&setup](const Game* game) {
    return game->name == setup.game() &&
           std::ranges::count(game->modes, setup.mode(), &Mode::name) > 0;
  });
}

std::string title_of(const v1::Setup& setup) {
  return mode_title(setup.game(), setup.mode());
}

const std::vector<v1::Setup>& duels() {
  static const std::vector<v1::Setup> all = [] {
    std::vector<v1::Setup> found;
    for (const Game* game : catalogue()) {
      for (const Mode& mode : game->modes) {
        if (mode.min_seats <= 2 && mode.max_seats >= 2) {
          found.emplace_back().set_game(std::string(game->name));
          found.back().set_mode(std::string(mode.name));
        }
      }
    }
    return found;
  }();
  return all;
}

bool choose_duel(ui::Ui& ui, const Rect& row, int& position) {
  return ui.stepper("##game", row, position, 0, static_cast<int>(duels().size()) - 1,
                    title_of(duels().at(position)));
}

bool choose_ladder(ui::Ui& ui, const Rect& strip, int& position) {
  std::vector<std::string_view> titles;
  for (const Ladder& ladder : ladders(catalogue())) {
    titles.push_back(ladder.title);
  }
  return ui.tabs(strip, position, titles);
}

bool choose_game_or_all(ui::Ui& ui, const Rect& strip, int& position) {
  std::vector<std::string_view> titles{"All"};
  for (const GameEntry* entry : game_entries()) {
    titles.push_back(find_game(catalogue(), entry->game).title);
  }
  return ui.tabs(strip, position, titles);
}

const v1::Player& entrant_of(const v1::Tournament& tournament, std::uint32_t position) {
  return position < static_cast<std::uint32_t>(tournament.entrants_size())
             ? tournament.entrants(static_cast<int>(position))
             : v1::Player::default_instance();
}

std::string watchers_text(const v1::Room& room) {
  std::vector<std::string> names;
  for (const v1::Member& member : room.members()) {
    if (!room.has_party() &&
        std::ranges::none_of(room.seats(), [&member](const v1::RoomSeat& seat) {
          return seat.player().id() == member.id();
        })) {
      names.push_back(member.name());
    }
  }
  for (const v1::Player& watcher : room.watchers()) {
    names.push_back(watcher.name());
  }
  if (const int unnamed = static_cast<int>(room.spectators()) - room.watchers_size(); unnamed > 0) {
    names.push_back(fmt::format("{}{}", names.empty() ? "" : "+", unnamed));
  }
  return tr("Watching: {}", fmt::to_string(fmt::join(names, ", ")));
}

std::string doing_text(const v1::Person& person) {
  const auto known = std::ranges::find(catalogue(), person.game(), &Game::name);
  const std::string_view game = known != catalogue().end() ? tr((*known)->title) : person.game();
  switch (person.doing()) {
    case v1::Person::DOING_NOTHING:
      return std::string(tr("Free to play"));
    case v1::Person::DOING_QUEUE:
      return tr("Wants to play {}", game);
    case v1::Person::DOING_PUBLIC_ROOM:
      return tr("In a room for {}", game);
    case v1::Person::DOING_PLAYING:
      return tr("Playing {}", game);
    case v1::Person::DOING_WATCHING:
      return tr("Watching {}", game);
    default:
      return std::string(tr("Busy"));
  }
}

std::string players_text(const v1::Room& room) {
  std::vector<Player> players;
  for (const v1::RoomSeat& seat : room.seats()) {
    if (seat.has_player() && players.size() < max_seats) {
      players.push_back(from_message(seat.player()));
    }
  }
  std::vector<std::string> names(players.size());
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    names[seat] = shown_name(players, seat_at(seat));
  }
  const std::string text = fmt::to_string(fmt::join(names, ", "));
  return room.kind() == v1::Room::KIND_PARTY ? tr("{}'s party", text) : text;
}

std::string_view format_title(int format) {
  return format == v1::FORMAT_SWISS         ? tr("Swiss")
         : format == v1::FORMAT_ROUND_ROBIN ? tr("Round robin")
                                            : tr("Knock-out");
}

std::string wait_text(std::int64_t seconds) {
  constexpr int hour = 3600;
  constexpr int day = 24 * hour;
  return seconds >= 2 * day ? tr("{} days", seconds / day)
         : seconds >= hour  ? tr("{} h {} min", seconds / hour, seconds % hour / 60)
         : seconds >= 120   ? tr("{} min", seconds / 60)
                            : clock_text(static_cast<int>(seconds));
}

std::string state_text(const v1::Tournament& tournament, std::int64_t calendar_seconds) {
  std::string text(format_title(tournament.format()));
  if (tournament.has_champion()) {
    return text + " · " + tr("Champion: {}", entrant_of(tournament, tournament.champion()).name());
  }
  if (!tournament.ties().empty()) {
    return text + " · " + tr("Players: {}", tournament.entrants_size());
  }
  if (tournament.starts() > calendar_seconds) {
    text += " · " + tr("Starts in {}", wait_text(tournament.starts() - calendar_seconds));
  }
  return text + " · " + tr("{} of {} players", tournament.entrants_size(), tournament.capacity());
}

void draw_badge(gfx::Canvas& canvas, Vec2 centre, int count, Colour colour) {
  canvas.circle(centre, 12, colour);
  canvas.text(std::to_string(count), centre, {14, theme::night, Weight::heavy, Align::centre, 22});
}

Colour colour_of(const v1::Player& player) {
  return client::colour_of(from_message(player));
}

bool is_dismissed(const ui::Ui& ui) {
  return ui.pressed(Key::pad_b) || std::ranges::any_of(ui.events(), [](const ui::Event& event) {
           return event.kind == ui::Event::Kind::key_down && event.key == Key::escape;
         });
}

void draw_face(gfx::Canvas& canvas, Rect& row, const v1::Player& player) {
  draw_avatar(canvas, row.cut_left(38, 12).centre(), 19, from_message(player));
}

void draw_game_mark(gfx::Canvas& canvas, Rect& row, std::string_view game) {
  draw_emblem(canvas, find_entry(game), row.cut_left(40, 14).centre(), 20);
}

void draw_tag(gfx::Canvas& canvas, Rect& row, std::string_view text, Colour colour) {
  const TextStyle style{13, colour, Weight::bold, Align::centre};
  const float width = canvas.text_width(text, style) + 22;
  if (row.w < width + 130) {
    return;  // the name matters more
  }
  const Rect pill = Rect::around(row.cut_right(width, 10).centre(), {width, 26});
  canvas.box(pill, 13, colour.faded(0.16F));
  canvas.text(text, pill.centre(), style);
}

void draw_lines(gfx::Canvas& canvas, const Rect& row, std::string_view first,
                std::string_view second, Colour ink) {
  const float width = std::max(1.0F, row.w);
  const Vec2 middle = row.at(0, 0.5F);
  canvas.text(first, middle - Vec2{0, second.empty() ? 0 : 10},
              {18, ink, Weight::bold, Align::left, width});
  canvas.text(second, middle + Vec2{0, 12},
              {14, theme::muted, Weight::regular, Align::left, width});
}

void draw_empty(gfx::Canvas& canvas, const Rect& area, Icon icon, std::string_view text) {
  const bool roomy = area.h > 170;
  if (roomy) {
    draw_icon(canvas, icon, area.centre() - Vec2{0, 36}, 64, theme::raised.lighter(0.08F));
  }
  const float width = std::min(area.w, 640.0F);
  canvas.paragraph(
      text, {area.centre().x - width / 2, area.centre().y + (roomy ? 14.0F : -16.0F), width, 60},
      {16, theme::faint.lighter(0.15F), Weight::regular, Align::centre});
}

void draw_list(ui::Ui& ui, std::string_view label, const Rect& area, int rows,
               const std::function<void(int, Rect)>& draw, float height) {
  height += ui.compact() ? 2 : 0;  // so that a button inside a row suits a finger
  ui::scroll_if_short(
      ui, label, area, (height + row_gap) * static_cast<float>(rows) - row_gap, [&](Rect rest) {
        for (int row = 0; row < rows; ++row) {
          // Two rows beyond each end are kept, for the keyboard's focus to move to.
          if (const Rect place = rest.cut_top(height, row_gap);
              place.y > area.y - 3 * height && place.y < area.bottom() + 2 * height) {
            draw(row, place);
          }
        }
      });
}

void open_row(gfx::Canvas& canvas, Rect& row) {
  canvas.box(row, theme::control_radius, theme::edge.faded(0.4F));
  row = row.inset(12, 10);
}

bool press_row(ui::Ui& ui, std::string_view id, Rect& row, bool selected) {
  const ui::Touch touch = ui.touch(fmt::format("##{}", id), row);
  ui.canvas().box(row, theme::control_radius,
                  ui.accent.faded((selected ? 0.12F : 0) + 0.12F * touch.warmth));
  if (selected) {
    ui.canvas().outline(row, theme::control_radius, 1.5F, ui.accent.faded(0.7F));
  }
  ui.focus_ring(touch, row, theme::control_radius);
  open_row(ui.canvas(), row);
  if (touch.clicked) {
    ui.audio().play(audio::cue::press);
  }
  return touch.clicked;
}

bool press_rank(ui::Ui& ui, Rect row, int place, const v1::Player& player, bool own,
                std::string_view detail, std::string_view figure) {
  constexpr std::array medals{theme::gold, gfx::rgb(0xcdd6ee), gfx::rgb(0xe39a62)};
  gfx::Canvas& canvas = ui.canvas();
  const bool pressed = press_row(ui, player.name(), row, own);
  const bool medal = place < std::ssize(medals);
  const Vec2 rank = row.cut_left(40, 10).centre();
  if (medal) {
    canvas.ring(rank, 16, 2.5F, medals.at(place));
  }
  canvas.text(std::to_string(place + 1), rank,
              {17, medal ? medals.at(place) : theme::muted, Weight::heavy, Align::centre});
  draw_face(canvas, row, player);
  const float width = row.w > 320 ? 140 : 74;
  canvas.text(
      figure, row.cut_right(width, 10).at(0.95F, 0.5F),
      {24, medal ? medals.at(place) : theme::text, Weight::heavy, Align::right, width - 10});
  draw_lines(canvas, row, player.name(), detail);
  return pressed;
}

}  // namespace orbcade::client::community
