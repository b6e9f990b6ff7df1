#include "client/screens/shell/connections.hpp"

#include "client/engine/audio/cues.hpp"
#include "client/screens/screens.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/os/files.hpp"
#include "common/replay/file.hpp"

namespace orbcade::client {

bool Connection::has_tie() const {
  const v1::Room* room = session->room();
  return room != nullptr && !room->tournament().empty() &&
         std::ranges::count(room->members(), session->welcome().you().id(), &v1::Member::id) > 0;
}

bool Connection::in_daily() const {
  return session->room() != nullptr && session->room()->kind() == v1::Room::KIND_DAILY;
}

void Connection::leave_room() const {
  if (session->room() != nullptr && !(has_tie() && session->room()->match().empty())) {
    session->leave_room();
  }
}

session::Network& Connections::network() {
  return network_ ? *network_ : network_.emplace();
}

session::Dialer Connections::dialer(const protocol::Address& address) {
  return app_.launch().dial ? app_.launch().dial(address) : network().dialer(address);
}

void Connections::log_in(Connection& connection) {
  const protocol::Identity& identity = app_.profile().identity();
  if (connection.offline_server) {
    connection.session =
        std::make_unique<session::Session>(catalogue(), connection.offline_server->dialer(),
                                           session::Login{identity, app_.player_name()});
    return;
  }
  if (const std::optional<session::HostedServer>& hosted = connection.hosted_server) {
    connection.session =
        std::make_unique<session::Session>(catalogue(), network().dialer(hosted->address()),
                                           hosted->login(identity, app_.player_name()));
    return;
  }
  const protocol::Invite& invite = connection.invite;
  const std::string fingerprint = invite.fingerprint.empty()
                                      ? app_.profile().pinned_fingerprint(to_text(invite.address))
                                      : invite.fingerprint;
  connection.session = std::make_unique<session::Session>(
      catalogue(), dialer(invite.address),
      session::Login{identity, app_.player_name(), fingerprint, connection.password});
}

std::shared_ptr<Connection> Connections::offline() {
  if (!offline_) {
    auto started = std::make_shared<Connection>();
    started->offline_server.emplace(
        catalogue(),
        session::OfflineServer::Options{app_.folder(), app_.launch().seed, app_.launch().thinker},
        app_.now());
    offline_ = std::move(started);
  }
  const std::string player = app_.player_name() + app_.profile().identity().id();
  if (std::exchange(offline_player_, player) != player ||
      offline_->session->status() == session::Status::failed) {
    log_in(*offline_);
  }
  return offline_;
}

void Connections::open(std::shared_ptr<Connection> connection, std::function<void()> then) {
  online_ = std::move(connection);
  on_login_ = std::move(then);
  app_.community().forget_server();
  redial();
}

void Connections::join(const protocol::Invite& invite, std::function<void()> then) {
  auto connection = std::make_shared<Connection>();
  connection->invite = invite;
  open(std::move(connection), std::move(then));
}

void Connections::host(std::function<void()> then) {
  disconnect();
  auto connection = std::make_shared<Connection>();
  connection->hosted_server.emplace(catalogue(), app_.folder(), app_.player_name(),
                                    app_.launch().lan_listen_host);
  connection->invite = connection->hosted_server->invite();
  app_.log(fmt::format("hosting {}", to_text(connection->invite)));
  open(std::move(connection), std::move(then));
}

void Connections::redial() {
  log_in(*online_);
  status_.reset();
  room_.clear();
  match_.clear();
  follow_status();
}

void Connections::disconnect() {
  online_.reset();
  on_login_ = nullptr;
}

void Connections::save_replay(const session::FetchedReplay& fetched) {
  // The id comes from the server, so it is not trusted as a path.
  std::string name = fetched.match.substr(0, 64);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  const std::filesystem::path file = app_.folder() / "replays" / name.append(replay::extension);
  try {
    write_file_atomically(file, fetched.bytes);
    app_.log(fmt::format("replay saved {}", file.string()));
    app_.community().replay_saved(fetched.match, file);
  } catch (const FileError& error) {
    // Only a replay that the player asked for is worth a word each time.
    fetched.match == fetched_ ? app_.profile().tell_of_failure(error.what())
                              : app_.toast(tr("The replay cannot be saved: {}", error.what()));
  }
}

bool Connections::read_events(Connection& connection) {
  connection.session->update(app_.now());
  bool any = false;
  while (const std::optional<session::Event> event = connection.session->next_event()) {
    any = true;
    const auto* message = std::get_if<v1::ServerMessage>(&*event);
    if (message != nullptr && &connection == online_.get()) {
      app_.community().hear(*message);
    }
    if (message == nullptr) {
      save_replay(std::get<session::FetchedReplay>(*event));
    } else if (message->has_error() && message->error().code() == v1::Error::CODE_INPUT_REFUSED) {
      app_.log(fmt::format("input refused: {}", message->error().message()));
    } else if (message->has_error() && !message->error().fatal()) {
      ++connection.refusals;
      app_.toast(sentence(message->error().code(), message->error().message()));
      app_.ui().audio().play(audio::cue::refuse);
    }
  }
  return any;
}

void Connections::follow_status() {
  session::Session& session = *online_->session;
  const session::Status status = session.status();
  if (std::exchange(status_, status) == status) {
    return;
  }
  constexpr std::array names{"connecting", "online", "reconnecting", "failed"};
  app_.log(fmt::format("server {} {}", names.at(static_cast<std::size_t>(status)),
                       status == session::Status::online ? "" : session.failure().message));
  if (status == session::Status::online) {
    if (!online_->hosted_server) {
      app_.profile().remember({to_text(online_->invite.address), session.welcome().server_name(),
                               session.fingerprint()});
    }
    online_->invite.fingerprint = session.fingerprint();
    if (const std::string room = std::exchange(online_->invite.room, ""); !room.empty()) {
      session.join_room(room);
    }
    if (online_->trouble_shown) {
      app_.pop();
    }
    if (on_login_) {
      app_.later(std::exchange(on_login_, nullptr));
    }
  } else if (status != session::Status::reconnecting && !online_->trouble_shown) {
    app_.push(connecting_screen(app_));
  }
}

void Connections::interrupt_offline_match() {
  const auto match = offline_ ? offline_->session->match() : nullptr;
  if (match && !match->result()) {
    match->pause(true);
    offline_->interrupted = true;
  }
}

void Connections::follow_room() {
  session::Session& session = *online_->session;
  const v1::Room* room = session.room();
  const std::string code = room != nullptr ? room->code() : "";
  if (room != nullptr && code != room_) {
    interrupt_offline_match();
  }
  if (online_->has_tie() && std::exchange(room_, code) != code) {
    app_.community().open_tie();
    return;  // a match in progress opens next time, above the tie's screen
  }
  const bool with_screen = room != nullptr && room->kind() != v1::Room::KIND_QUICK &&
                           !online_->in_daily() && session.queue().games().empty() &&
                           !online_->match_shown;
  if (std::exchange(room_, code) != code && with_screen && !online_->room_shown) {
    app_.log(fmt::format("room {}", code));
    app_.push(room_screen(app_));
  }
  const std::shared_ptr<session::LiveMatch> match = session.match();
  if (!match) {
    return;
  }
  const std::string& id = match->info().id;
  if (std::exchange(match_, id) != id && !match->result()) {
    ++online_->matches;
    if (!online_->match_shown) {
      app_.push(online_match_screen(app_));
    }
  }
}

// In a private room, nobody is to watch unnoticed, not even while a match fills the screen.
void Connections::follow_watchers() {
  const session::Session& session = *online_->session;
  std::set<std::string> present;
  const auto note = [&](const std::string& id, const std::string& name) {
    present.insert(id);
    if (!watchers_.contains(id) && id != session.welcome().you().id()) {
      app_.toast(tr("{} is watching.", name));
    }
  };
  if (const v1::Room* room = session.room(); room != nullptr && !room->options().listed()) {
    for (const v1::Player& watcher : room->watchers()) {
      note(watcher.id(), watcher.name());
    }
    for (const v1::Member& member : room->members()) {
      if (!room->match().empty() &&
          std::ranges::none_of(room->seats(), [&member](const v1::RoomSeat& seat) {
            return seat.player().id() == member.id();
          })) {
        note(member.id(), member.name());
      }
    }
  }
  watchers_ = std::move(present);
}

void Connections::fetch_own_replay() {
  const std::shared_ptr<session::LiveMatch>& played = online_->session->last_played();
  if (played && std::exchange(fetched_, played->info().id) != played->info().id &&
      !online_->in_daily()) {
    online_->session->fetch_replay(fetched_);
  }
}

bool Connections::update() {
  bool news = false;
  if (offline_) {
    session::OfflineServer& server = offline_->offline_server.value();
    server.update(app_.now());
    news = read_events(*offline_);
    server.update(app_.now());
    if (const std::optional<std::string> failure = server.take_save_failure()) {
      app_.profile().tell_of_failure(*failure);
    }
  }
  if (online_) {
    news |= read_events(*online_) || online_->session->status() != status_;
    follow_status();
    follow_room();
    follow_watchers();
    fetch_own_replay();
  }
  return app_.community().update() || news;
}

void Connections::draw_banner(Rect area) {
  if (!online_ || online_->session->status() != session::Status::reconnecting) {
    return;
  }
  const Instant give_up = online_->session->give_up_time();
  if (give_up == Instant::max()) {
    draw_notice(app_.ui(), area,
                std::string(tr("Connection lost. Trying until the server is back")));
    return;
  }
  const auto left = static_cast<int>(to_seconds(give_up - app_.now()));
  draw_notice(app_.ui(), area, tr("Connection lost. Trying again for {} s", std::max(0, left)));
}

}  // namespace orbcade::client
