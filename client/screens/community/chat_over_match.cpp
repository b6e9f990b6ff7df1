// Chat while a match fills the screen: emotes for its players, and a panel for those who watch.
#include "client/screens/community/page.hpp"

namespace orbcade::client::community {
namespace {

constexpr int max_bubbles = 3;
constexpr double bubble_seconds = 5;
// From EMOTE_HELLO on.
constexpr std::array<std::string_view, 6> emote_labels{"Hello!", "Good luck!", "Nice!",
                                                       "Oops!",  "Thanks!",    "Good game!"};

}  // namespace

void Chat::draw_watchers_tray(Rect column) {
  ui::Ui& ui = hub_.online.shell.ui();
  const std::string names = watchers_text(*hub_.session().room());
  const TextStyle style{14, theme::muted};
  const float height = std::min(ui.canvas().paragraph_height(names, column.w - 24, style), 90.0F);
  column.h = std::min(column.h, height + 330);
  draw_plate(ui.canvas(), column, theme::panel);
  ui.touch("##tray", column);
  {
    const Rect list = column.cut_top(height + 20).inset(12, 10);
    const auto clip = ui.canvas().clipped(list);
    ui.canvas().paragraph(names, list, style);
  }
  draw_panel(column, ChatChannel::room);
}

void Chat::draw_tray(Rect& column, const session::MatchInfo& match) {
  ui::Ui& ui = hub_.online.shell.ui();
  std::vector<const Player*> others;
  for (const Player& player : match.players) {
    if (!player.id.empty() && player.id != hub_.me()) {
      others.push_back(&player);
    }
  }
  const float height = ui.target(38);
  Rect tray = column.cut_top(14 + (height + 6) * static_cast<float>(3 + others.size()), 10);
  draw_plate(ui.canvas(), tray, theme::panel);
  ui.touch("##tray", tray);  // a click between its buttons must not reach the game
  tray = tray.inset(10);
  for (int emote = 0; emote < std::ssize(emote_labels); emote += 2) {
    const Rect row = tray.cut_top(height, 6);
    for (const int side : {0, 1}) {
      if (ui.button(emote_labels.at(emote + side), row.column(side, 2, 6))) {
        say(ChatChannel::room, "", static_cast<v1::Chat::Emote>(emote + side + 1));
        tray_open_ = false;
      }
    }
  }
  for (const Player* other : others) {
    Rect row = tray.cut_top(height, 6);
    const bool silenced = hub_.is_silenced(other->id);
    if (ui.button(silenced ? "Unmute" : "Mute", row.cut_right(104, 6), {Look::quiet})) {
      hub_.relate(other->id, silenced ? v1::Relate::VERB_FORGET : v1::Relate::VERB_MUTE);
    }
    if (press_row(ui, other->name, row)) {
      hub_.online.shell.push(profile_screen(hub_, other->id));
    }
    ui.canvas().text(other->name, row.at(0, 0.5F),
                     {15, client::colour_of(*other), Weight::bold, Align::left, row.w});
  }
}

void Chat::draw_over_match(Rect window, const session::MatchInfo& match,
                           const std::optional<Rect>& strip) {
  ui::Ui& ui = hub_.online.shell.ui();
  const v1::Room* room = hub_.session().room();
  const bool is_watching = match.local_seats.empty();
  if (room == nullptr || (match.setup.seats < 2 && !is_watching)) {
    return;
  }
  const Rect button = ui.upright() ? Rect{window.right() - 100, 6, 44, 44}
                      : ui.flat()  ? Rect{window.right() - 50, 56, 44, 44}
                                   : Rect{window.right() - 53, 68, 43, 43};
  if (ui.button(is_watching ? "Chat" : "Emotes", button,
                {.icon = Icon::chat, .selected = tray_open_})) {
    tray_open_ = !tray_open_;
  }
  if (room->spectators() > 0) {
    draw_badge(ui.canvas(), button.at(0, 1) + Vec2{4, -4}, static_cast<int>(room->spectators()),
               theme::muted);
  }
  for (int emote = 1; emote <= std::ssize(emote_labels); ++emote) {
    if (ui.pressed(static_cast<Key>(static_cast<int>(Key::n0) + emote), true)) {
      say(ChatChannel::room, "", static_cast<v1::Chat::Emote>(emote));
    }
  }
  Rect column{window.right() - (ui.flat() ? 330.0F : 280.0F),
              ui.flat()      ? 6
              : ui.upright() ? 58
                             : 120,
              270, window.h};
  column.h = window.h - column.y - 6;
  if (tray_open_ && is_watching) {
    draw_watchers_tray(column);
    return;
  }
  if (tray_open_) {
    draw_tray(column, match);
  }
  draw_bubbles(column, strip);
}

void Chat::draw_bubbles(Rect column, const std::optional<Rect>& strip) {
  ui::Ui& ui = hub_.online.shell.ui();
  gfx::Canvas& canvas = ui.canvas();
  int shown = 0;
  for (const Line& line : log_of(ChatChannel::room).lines) {
    const auto left =
        static_cast<float>(bubble_seconds - to_seconds(hub_.online.shell.now() - line.when));
    if (left <= 0 || shown++ == max_bubbles) {
      break;
    }
    if (hub_.is_silenced(line.from.id())) {
      continue;
    }
    ui.animate();
    const auto fade = canvas.faded(ease::unit(left * 2));
    if (strip) {
      const Rect place = canvas.transform().to_local(*strip);
      canvas.box(place, place.h / 2, theme::raised);
      canvas.text(
          fmt::format("{}: {}", line.from.name(), line.text), place.at(0, 0.5F) + Vec2{12, 0},
          {15, colour_of(line.from).lighter(0.5F), Weight::bold, Align::left, place.w - 24});
      break;
    }
    const TextStyle words{.size = 17, .weight = Weight::bold};
    const float width = std::clamp(canvas.text_width(line.text, words) + 4, 96.0F, 180.0F);
    Rect bubble = column.cut_top(canvas.paragraph_height(line.text, width, words) + 36, 8)
                      .cut_right(width + 24);
    draw_plate(canvas, bubble, theme::raised.faded(0.9F));
    bubble = bubble.inset(12, 8);
    canvas.text(line.from.name(), bubble.cut_top(18).at(0, 0.5F),
                {13, colour_of(line.from), Weight::bold, Align::left, width});
    canvas.paragraph(line.text, bubble, words);
  }
}

}  // namespace orbcade::client::community
