#include "client/screens/community/hub.hpp"

#include "client/engine/audio/cues.hpp"
#include "client/screens/community/entry.hpp"
#include "client/screens/community/page.hpp"
#include "client/screens/shell/bug_report.hpp"

namespace orbcade::client::community {
namespace {

constexpr double challenge_seconds = 60;

}  // namespace

std::unique_ptr<Community> open(App& app) {
  return std::make_unique<Hub>(app);
}

void Hub::forget_server() {
  chat_.clear();
  challenge_.reset();
  asking_.clear();
  wanted_replay_.clear();
}

void Hub::hear(const v1::ServerMessage& message) {
  chat_.hear(message);
  if (message.has_contacts()) {
    hear_contacts(message.contacts());
  } else if (message.has_error()) {
    wanted_replay_.clear();
  } else if (message.has_challenged() && is_playable(message.challenged().setup())) {
    challenge_ = message.challenged();
    challenged_at_ = app.now();
    app.log(fmt::format("challenged by {}", challenge_->from().name()));
    app.ui().audio().play(audio::cue::notice);
  }
  for (Page* page : pages) {
    page->hear(message);
  }
}

void Hub::hear_contacts(const v1::Contacts& contacts) {
  const std::vector<std::string> before = std::exchange(asking_, {});
  for (const v1::Contacts::Contact& one : contacts.contacts()) {
    if (one.relation() == v1::Contacts::RELATION_ASKS_YOU) {
      asking_.push_back(one.player().id());
      if (std::ranges::count(before, one.player().id()) == 0 && !is_engaged()) {
        app.toast(tr("{} wants to be your friend.", one.player().name()));
      }
    }
  }
}

const v1::Contacts::Contact* Hub::contact(const std::string& player) const {
  for (const v1::Contacts::Contact& one : session().contacts().contacts()) {
    if (one.player().id() == player) {
      return &one;
    }
  }
  return nullptr;
}

bool Hub::is_silenced(const std::string& player) const {
  const v1::Contacts::Contact* known = contact(player);
  return known != nullptr && known->relation() >= v1::Contacts::RELATION_MUTED;
}

bool Hub::is_engaged() const {
  const std::shared_ptr<session::LiveMatch> match = session().match();
  return app.connections().online()->has_tie() ||
         (match && !match->result() && !match->info().local_seats.empty());
}

void Hub::relate(const std::string& player, v1::Relate::Verb verb) const {
  v1::ClientMessage message;
  message.mutable_relate()->set_player(player);
  message.mutable_relate()->set_verb(verb);
  session().send(message);
}

void Hub::send_from_lobby(const v1::ClientMessage& message) {
  app.close_room_screens();
  app.later(
      [connection = app.connections().online(), message] { connection->session->send(message); });
}

void Hub::challenge(const std::string& player) {
  v1::ClientMessage message;
  message.mutable_challenge()->set_player(player);
  *message.mutable_challenge()->mutable_setup() = duels().at(challenge_mode);
  send_from_lobby(message);
}

void Hub::open_replay(const std::string& match) {
  if (const auto file = find_replay(app.folder(), match)) {
    app.open(*file);
    return;
  }
  wanted_replay_ = match;
  wanted_on_screen_ = app.screen_name();
  session().fetch_replay(match);
}

void Hub::replay_saved(const std::string& match, const std::filesystem::path& file) {
  if (match == wanted_replay_) {
    wanted_replay_.clear();
    if (app.screen_name() == wanted_on_screen_) {
      app.open(file);
    }
  }
}

void Hub::open_tie() {
  app.ui().audio().play(audio::cue::notice);
  app.close_room_screens();
  app.later([this] { app.push(tie_screen(*this)); });
}

void Hub::draw_menu(Rect strip) {
  struct Door {
    std::string_view label;
    Icon icon;
    ScreenPtr (*open)(Hub&);
  };
  constexpr std::array<Door, 6> doors{{
      {"Rooms", Icon::eye, rooms_screen},
      {"Tournaments", Icon::trophy, tournaments_screen},
      {"Daily", Icon::star, daily_screen},
      {"Leaderboards", Icon::podium, leaderboard_screen},
      {"Friends", Icon::people, friends_screen},
      {"Profile", Icon::person, [](Hub& hub) { return profile_screen(hub, hub.me()); }},
  }};
  const auto online = std::ranges::count_if(session().contacts().contacts(),
                                            [](const auto& one) { return one.online(); });
  int column = 0;
  for (const Door& door : doors) {
    const Rect face = strip.column(column++, doors.size(), 10);
    if (app.ui().button(door.label, face, {.icon = door.icon})) {
      app.push(door.open(*this));
    }
    if (const auto count = asking_.empty() ? online : std::ssize(asking_);
        door.open == friends_screen && count > 0) {
      const Vec2 badge = face.at(1, 0) + Vec2{-8, 4};
      app.canvas().circle(badge, 12, asking_.empty() ? theme::good : theme::gold);
      app.canvas().text(std::to_string(count), badge,
                        {14, theme::night, Weight::heavy, Align::centre, 22});
    }
  }
}

void Hub::draw_over_all(Rect window) {
  ++frames;
  const auto left =
      static_cast<float>(1 - to_seconds(app.now() - challenged_at_) / challenge_seconds);
  if (!challenge_ || left <= 0 || !app.connections().online() || is_engaged() ||
      is_silenced(challenge_->from().id())) {
    return;
  }
  Rect plate{window.right() - 72 - 500, 10, 500, 76};
  draw_plate(app.canvas(), plate, theme::raised);
  app.ui().progress({plate.x + 14, plate.bottom() - 7, plate.w - 28, 3}, left, theme::gold);
  plate = plate.inset(14, 15);
  const bool declined =
      app.ui().button("Decline", plate.cut_right(46, 8), {Look::quiet, Icon::close});
  const bool accepted =
      app.ui().button("Accept##challenge", plate.cut_right(124, 8), {Look::primary});
  draw_face(app.canvas(), plate, challenge_->from());
  draw_lines(app.canvas(), plate, tr("{} challenges you", challenge_->from().name()),
             title_of(challenge_->setup()));
  if (accepted) {
    v1::ClientMessage message;
    message.mutable_join_room()->set_code(challenge_->room());
    message.mutable_join_room()->set_ready(true);
    send_from_lobby(message);
  }
  if (accepted || declined) {
    challenge_.reset();
  }
}

}  // namespace orbcade::client::community
