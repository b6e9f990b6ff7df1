#include "client/screens/online/lobby_front.hpp"

#include "client/screens/community/page.hpp"

namespace orbcade::client {
namespace {

using namespace community;

constexpr float margin = 12;
constexpr float title_height = 44;
constexpr float caption_height = 44;
constexpr float entry_height = 58;

float section_height(int rows) {
  return title_height + margin + 4 +
         (entry_height + 2 + row_gap) * static_cast<float>(std::max(1, rows));
}

}  // namespace

float LobbyFront::stage_height(float width) {
  return std::min(width - 2 * margin, 400.0F) / table_aspect + caption_height + 2 * margin;
}

void LobbyFront::draw_stage(Rect area) {
  const v1::Room& room = lobby().live();
  ui_.panel(area);
  if (!lobby().has_live() || !is_playable(room.setup())) {
    area = area.inset(margin + 4);
    draw_heading(ui_.canvas(), area, tr("Bring your friends"));
    card_.draw(area);
    return;
  }
  const ui::Touch touch = ui_.touch("##live match", area);
  ui_.canvas().box(area, theme::panel_radius, ui_.accent.faded(0.1F * touch.warmth));
  ui_.focus_ring(touch, area, theme::panel_radius);
  if (touch.clicked) {
    hub_.session().join_room(room.code(), true);
  }
  area = area.inset(margin);
  Rect caption = area.cut_bottom(caption_height).moved({0, 4});
  draw_tag(ui_.canvas(), caption, tr("Live"), theme::danger);
  draw_lines(ui_.canvas(), caption, players_text(room), title_of(room.setup()));
  live_.draw(area, find_entry(room.setup().game()), hub_.session().table(room.match()));
}

Rect LobbyFront::open_section(const Rect& area, std::string_view title, Rect* corner) {
  ui_.panel(area);
  Rect inside = area.inset(margin, 0);
  Rect bar = inside.cut_top(title_height + 4, 2).inset(4, 0).moved({0, 2});
  if (corner != nullptr) {
    *corner = bar.cut_right(124, 4).inset(0, ui_.compact() ? 2 : 6);
  }
  ui_.canvas().text(title, bar.at(0, 0.5F),
                    {.size = 19, .weight = Weight::heavy, .max_width = bar.w});
  inside.h -= margin;
  return inside;
}

void LobbyFront::draw_events(Rect area) {
  area = open_section(area, tr("Open rooms and tournaments"));
  const int tournaments = lobby().tournaments_size();
  if (tournaments + lobby().rooms_size() == 0) {
    draw_empty(ui_.canvas(), area, Icon::trophy, tr("None yet. Start a party!"));
  }
  draw_list(
      ui_, "events", area, tournaments + lobby().rooms_size(),
      [&](int at, Rect row) {
        at < tournaments ? draw_tournament(lobby().tournaments(at), row)
                         : draw_room(lobby().rooms(at - tournaments), row);
      },
      entry_height);
}

void LobbyFront::draw_room(const v1::Room& room, Rect row) {
  if (!is_playable(room.setup())) {
    return;
  }
  if (press_row(ui_, room.code(), row)) {
    hub_.session().join_room(room.code());
  }
  draw_tag(ui_.canvas(), row, tr("Join"), theme::good);
  draw_game_mark(ui_.canvas(), row, room.setup().game());
  draw_lines(ui_.canvas(), row, players_text(room),
             room.kind() == v1::Room::KIND_PARTY ? tr("Players: {}", room.crowd())
                                                 : title_of(room.setup()));
}

void LobbyFront::draw_tournament(const v1::Tournament& tournament, Rect row) {
  if (press_row(ui_, tournament.name(), row)) {
    hub_.online.shell.push(bracket_screen(hub_, tournament.id()));
  }
  draw_icon(ui_.canvas(), Icon::trophy, row.cut_left(40, 14).centre(), 32, theme::gold);
  draw_lines(ui_.canvas(), row, tournament.name(),
             state_text(tournament, hub_.online.shell.platform().calendar_seconds()));
}

void LobbyFront::draw_people(Rect area) {
  const bool is_hidden = hub_.session().contacts().hidden();
  Rect corner;
  area = open_section(area, tr("Here now: {}", lobby().online()), &corner);
  if (ui_.button(is_hidden ? "Show me" : "Hide me", corner,
                 {Look::quiet, Icon::eye, true, is_hidden})) {
    v1::ClientMessage message;
    message.mutable_set_presence()->set_hidden(!is_hidden);
    hub_.session().send(message);
  }
  draw_list(
      ui_, "people", area, lobby().people_size(),
      [this](int at, Rect row) { draw_person(lobby().people(at), row); }, entry_height);
}

void LobbyFront::draw_person(const v1::Person& person, Rect row) {
  const v1::Player& player = person.player();
  const bool is_me = player.id() == hub_.me();
  if (!is_me &&
      ui_.button("Challenge##" + player.name(),
                 Rect::around(row.cut_right(48, 6).centre(), {48, 48}), {.icon = Icon::gamepad})) {
    hub_.challenges().prepare(player);
  }
  if (press_row(ui_, player.name(), row)) {
    hub_.online.shell.push(profile_screen(hub_, player.id()));
  }
  draw_face(ui_.canvas(), row, player);
  draw_lines(ui_.canvas(), row, player.name(), is_me ? std::string(tr("You")) : doing_text(person));
}

void LobbyFront::draw_stacked(const Rect& area) {
  const float stage = stage_height(area.w);
  const float events = section_height(lobby().tournaments_size() + lobby().rooms_size());
  const float people = section_height(lobby().people_size());
  ui_.scroll("front", area, stage + events + people + 2 * row_gap, [&](Rect rest) {
    draw_stage(rest.cut_top(stage, row_gap));
    draw_events(rest.cut_top(events, row_gap));
    draw_people(rest);
  });
}

}  // namespace orbcade::client
