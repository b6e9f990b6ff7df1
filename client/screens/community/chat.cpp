#include "client/screens/community/chat.hpp"

#include "client/engine/audio/cues.hpp"
#include "client/screens/community/page.hpp"
#include "common/core/text.hpp"
#include "common/protocol/user_text.hpp"

namespace orbcade::client::community {
namespace {

constexpr std::size_t max_chat_lines = 200;

}  // namespace

void Chat::clear() {
  logs_ = {};
  tournament_.clear();
  room_code_.clear();
  unconfirmed_.clear();
}

void Chat::follow(const std::string& tournament) {
  if (std::exchange(tournament_, tournament) != tournament) {
    log_of(ChatChannel::tournament) = {};
  }
}

Chat::Log* Chat::log_for(const v1::Chat& line) {
  const bool is_kept = v1::Chat::Channel_IsValid(line.channel()) &&
                       (line.tournament().empty() || line.tournament() == tournament_);
  return is_kept ? &logs_.at(line.channel()) : nullptr;
}

void Chat::add(Log& log, const v1::Chat& line, Instant when) {
  const bool is_emote = line.emote() != v1::Chat::EMOTE_NONE;
  log.lines.push_front({line.from(), is_emote ? std::string(tr(line.text())) : line.text(), when});
  log.lines.resize(std::min(log.lines.size(), max_chat_lines));
  hub_.online.shell.trace(fmt::format("chat {}: {}", line.from().name(), line.text()));
}

// After a reconnection the log has them already.
void Chat::hear_recent(const v1::RecentChat& recent) {
  Log* log = recent.lines().empty() ? nullptr : log_for(recent.lines(0));
  if (log != nullptr &&
      std::ranges::all_of(log->lines, [](const Line& line) { return line.from.id().empty(); })) {
    for (const v1::Chat& line : recent.lines()) {
      add(*log, line, hub_.online.shell.now() - std::chrono::minutes(1));
    }
  }
}

void Chat::hear(const v1::ServerMessage& message) {
  Log& lobby = log_of(ChatChannel::lobby);
  if (message.has_room() &&
      std::exchange(room_code_, message.room().code()) != message.room().code()) {
    log_of(ChatChannel::room) = {};
    tray_open_ = false;
  } else if (message.has_welcome() && lobby.lines.empty() &&
             !message.welcome().message_of_the_day().empty()) {
    lobby.lines.push_front({{}, message.welcome().message_of_the_day(), hub_.online.shell.now()});
  } else if (message.has_error() && log_of(unconfirmed_channel_).draft.empty()) {
    log_of(unconfirmed_channel_).draft = std::exchange(unconfirmed_, "");
  } else if (message.has_recent_chat()) {
    hear_recent(message.recent_chat());
  }
  const v1::Chat& chat = message.chat();
  if (!message.has_chat() || log_for(chat) == nullptr) {
    return;
  }
  Log& log = *log_for(chat);
  add(log, chat, hub_.online.shell.now());
  log.scrolled += log.scrolled > 0 ? 1 : 0;
  if (chat.from().id() == hub_.me()) {
    unconfirmed_.clear();
  } else if (chat.from().id().empty()) {
    hub_.online.shell.toast(tr("The host says: {}", chat.text()));
  } else if (chat.channel() == v1::Chat::CHANNEL_ROOM) {
    hub_.online.shell.ui().audio().play(audio::cue::notice, {.volume = 0.4F});
  }
}

void Chat::say(ChatChannel channel, const std::string& text, v1::Chat::Emote emote) {
  v1::ClientMessage message;
  message.mutable_chat()->set_channel(static_cast<v1::Chat::Channel>(channel));
  message.mutable_chat()->set_tournament(channel == ChatChannel::tournament ? tournament_ : "");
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
  const bool entered =
      ui.field("Message", strip, log.draft,
               {strip.w < 230 || channel == ChatChannel::tournament ? "Say something"
                : channel == ChatChannel::room                      ? "Say something to the room"
                                                                    : "Say something to everyone",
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

}  // namespace orbcade::client::community
