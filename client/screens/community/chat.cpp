#include "client/screens/community/chat.hpp"

#include "client/engine/audio/cues.hpp"
#include "client/screens/community/page.hpp"
#include "common/core/text.hpp"
#include "common/protocol/user_text.hpp"

namespace orbcade::client::community {
namespace {

constexpr std::size_t max_chat_lines = 200;
constexpr int max_bubbles = 3;
constexpr double bubble_seconds = 5;
// From EMOTE_HELLO on.
constexpr std::array<std::string_view, 6> emote_labels{"Hello!", "Good luck!", "Nice!",
                                                       "Oops!",  "Thanks!",    "Good game!"};

}  // namespace

void Chat::clear() {
  lobby_ = room_ = {};
  room_code_.clear();
  unconfirmed_.clear();
}

void Chat::hear(const v1::ServerMessage& message) {
  if (message.has_room() &&
      std::exchange(room_code_, message.room().code()) != message.room().code()) {
    room_ = {};
    tray_open_ = false;
  } else if (message.has_welcome() && lobby_.lines.empty() &&
             !message.welcome().message_of_the_day().empty()) {
    lobby_.lines.push_front({{}, message.welcome().message_of_the_day(), hub_.online.shell.now()});
  } else if (message.has_error() && log_of(unconfirmed_channel_).draft.empty()) {
    log_of(unconfirmed_channel_).draft = std::exchange(unconfirmed_, "");
  }
  if (!message.has_chat()) {
    return;
  }
  const v1::Chat& chat = message.chat();
  const bool emote = chat.emote() != v1::Chat::EMOTE_NONE;
  Log& log = chat.channel() == v1::Chat::CHANNEL_ROOM ? room_ : lobby_;
  log.lines.push_front(
      {chat.from(), emote ? std::string(tr(chat.text())) : chat.text(), hub_.online.shell.now()});
  log.lines.resize(std::min(log.lines.size(), max_chat_lines));
  log.scrolled += log.scrolled > 0 ? 1 : 0;
  if (chat.from().id() == hub_.me()) {
    unconfirmed_.clear();
  } else if (chat.from().id().empty()) {
    hub_.online.shell.toast(tr("The host says: {}", chat.text()));
  } else if (&log == &room_) {
    hub_.online.shell.ui().audio().play(audio::cue::notice, {.volume = 0.4F});
  }
  hub_.online.shell.trace(fmt::format("chat {}: {}", chat.from().name(), chat.text()));
}

void Chat::say(ChatChannel channel, const std::string& text, v1::Chat::Emote emote) {
  v1::ClientMessage message;
  message.mutable_chat()->set_channel(channel == ChatChannel::room ? v1::Chat::CHANNEL_ROOM
                                                                   : v1::Chat::CHANNEL_LOBBY);
  message.mutable_chat()->set_text(text);
  message.mutable_chat()->set_emote(emote);
  hub_.session().send(message);
  unconfirmed_ = text;
  unconfirmed_channel_ = channel;
  log_of(channel).scrolled = 0;
}

void Chat::draw_panel(Rect area, ChatChannel channel) {
  ui::Ui& ui = hub_.online.shell.ui();
  Log& log = log_of(channel);
  ui.panel(area);
  area = area.inset(ui.compact() ? 12 : 16);
  Rect strip = area.cut_bottom(ui.target(42), 10);
  draw_log(area.inset(6, 0), log);
  const Rect button = strip.cut_right(strip.h, 8);
  const bool entered = ui.field(
      "Message", strip, log.draft,
      {channel == ChatChannel::room ? "Say something to the room" : "Say something to everyone",
       protocol::max_chat_characters});
  const bool written = !trimmed(log.draft).empty();
  if ((ui.button("Send", button, {.icon = Icon::right, .enabled = written}) || entered) &&
      written) {
    say(channel, std::exchange(log.draft, ""), v1::Chat::EMOTE_NONE);
  }
}

void Chat::draw_log(Rect area, Log& log) {
  ui::Ui& ui = hub_.online.shell.ui();
  gfx::Canvas& canvas = ui.canvas();
  if (log.lines.empty()) {
    draw_empty(canvas, area, Icon::chat, tr("Nobody has said anything yet."));
    return;
  }
  int step = 0;
  for (const ui::Event& event : ui.events()) {
    step += area.contains(ui.pointer()) ? (event.wheel > 0) - (event.wheel < 0) : 0;
    if (event.kind == ui::Event::Kind::key_down) {
      step += (event.key == Key::page_up) - (event.key == Key::page_down);
    }
  }
  const bool dragging = ui.pointer_down() && area.contains(ui.last_press());
  const int dragged = dragging ? static_cast<int>((ui.pointer().y - ui.last_press().y) / 27) : 0;
  step += dragging ? dragged - lines_dragged_ : 0;
  lines_dragged_ = dragged;
  log.scrolled = std::clamp(log.scrolled + step, 0, static_cast<int>(log.lines.size()) - 1);
  const auto clip = canvas.clipped(area.inset(-4, 0));
  for (auto line = log.lines.begin() + log.scrolled; line != log.lines.end() && area.h > 0;
       ++line) {
    if (hub_.is_silenced(line->from.id())) {
      continue;
    }
    const bool person = !line->from.id().empty();
    const TextStyle name{16, colour_of(line->from), Weight::bold, Align::left, area.w * 0.36F};
    const TextStyle words{16, person ? theme::text : theme::gold};
    const float indent =
        person ? std::min(canvas.text_width(line->from.name(), name), name.max_width) + 10 : 0;
    Rect row = area.cut_bottom(canvas.paragraph_height(line->text, area.w - indent, words), 4);
    Rect label = row.cut_left(indent);
    label.h = canvas.paragraph_height("M", row.w, words);
    canvas.paragraph(line->text, row, words);
    if (person) {
      const ui::Touch touch = ui.touch("##said " + line->from.name(), label);
      canvas.box(label.moved({-4, 0}), 6, theme::edge.faded(1.5F * touch.warmth));
      canvas.text(line->from.name(), label.at(0, 0.5F), name);
      if (touch.clicked) {
        hub_.online.shell.push(profile_screen(hub_, line->from.id()));
      }
    }
  }
}

void Chat::draw_tray(Rect& column) {
  ui::Ui& ui = hub_.online.shell.ui();
  std::vector<const v1::Player*> others;
  for (const v1::RoomSeat& seat : hub_.session().room()->seats()) {
    if (!seat.player().id().empty() && seat.player().id() != hub_.me()) {
      others.push_back(&seat.player());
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
  for (const v1::Player* other : others) {
    Rect row = tray.cut_top(height, 6);
    const bool silenced = hub_.is_silenced(other->id());
    if (ui.button(silenced ? "Unmute" : "Mute", row.cut_right(104, 6), {Look::quiet})) {
      hub_.relate(other->id(), silenced ? v1::Relate::VERB_FORGET : v1::Relate::VERB_MUTE);
    }
    if (press_row(ui, other->name(), row)) {
      hub_.online.shell.push(profile_screen(hub_, other->id()));
    }
    ui.canvas().text(other->name(), row.at(0, 0.5F),
                     {15, colour_of(*other), Weight::bold, Align::left, row.w});
  }
}

void Chat::draw_over_match(Rect window, const std::optional<Rect>& strip) {
  ui::Ui& ui = hub_.online.shell.ui();
  gfx::Canvas& canvas = ui.canvas();
  const v1::Room* room = hub_.session().room();
  if (room == nullptr || room->seats_size() < 2) {
    return;
  }
  const Rect button = ui.upright() ? Rect{window.right() - 100, 6, 44, 44}
                      : ui.flat()  ? Rect{window.right() - 50, 56, 44, 44}
                                   : Rect{window.right() - 53, 68, 43, 43};
  if (ui.button("Emotes", button, {.icon = Icon::chat, .selected = tray_open_})) {
    tray_open_ = !tray_open_;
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
  if (tray_open_) {
    draw_tray(column);
  }
  int shown = 0;
  for (const Line& line : room_.lines) {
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
