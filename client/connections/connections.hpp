// The game's two sessions: one with the offline server in this process, and one with a server that
// other people share. It tells of what happens on them as News, and knows no screen.
#pragma once

#include "client/offline/offline_server.hpp"
#include "client/platform/platform.hpp"
#include "client/profile/profile.hpp"
#include "client/session/session.hpp"

namespace orbcade::client {

struct Connection {
  // One of these, if the server runs in this process.
  std::optional<session::OfflineServer> offline_server;
  std::unique_ptr<Hosting> hosting;
  protocol::Invite invite;
  std::string password;
  // Until the server has taken the new key, or refused the code.
  struct Recovery {
    std::string code;
    protocol::Identity key;
  };
  std::optional<Recovery> recovery;
  std::unique_ptr<session::Session> session;
  // Counts of the requests that the server has refused, and of the matches that it has started.
  int refusals = 0;
  int matches = 0;
  // Whether a screen is showing its matches, its room, or that it is not connected.
  bool match_shown = false;
  bool room_shown = false;
  bool trouble_shown = false;
  // Its match was paused from outside its screen, because an online room has opened over it.
  bool interrupted = false;
  // How far an offline server's clock, and its session's, have been put forward.
  Duration skipped{};

  // The player is in the room of a tournament's tie that is theirs, and not yet decided.
  bool has_tie() const;
  // A daily challenge cannot be paused, and its replay stays on the server until the day ends.
  bool in_daily() const;
  bool at_party() const;
  // For a friend: to this server or a room on it, from as far away as it can be reached.
  protocol::Invite invite_to(const std::string& room = {}) const;
  // The link to a place on this server.
  std::string link_to(const protocol::Invite& place, const Platform& platform) const;
  // For a screen that closes. It never gives up a tie that the player has been called to.
  void leave_room() const;
};

// Holds a flag up for as long as it lives.
class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : flag_(flag) { flag_ = true; }
  ~ScopedFlag() { flag_ = false; }
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;

 private:
  bool& flag_;
};

namespace news {

// These are about the shared server. None is left once the player has gone to another.
struct NewServer {};
struct Dialled {};
struct StatusChanged {
  session::Status status{};
};
struct LoggedIn {
  std::function<void()> then;
};
struct Heard {
  v1::ServerMessage message;
};

// These are about either server.
struct Refused {
  v1::Error error;
};
using session::FetchedReplay;

}  // namespace news

using News = std::variant<news::NewServer, news::Dialled, news::StatusChanged, news::LoggedIn,
                          news::Heard, news::Refused, news::FetchedReplay>;

class Connections {
 public:
  // `seed` fixes the chance in offline matches.
  Connections(Platform& platform, Profile& profile, std::optional<std::uint64_t> seed)
      : platform_(platform), profile_(profile), seed_(seed) {}

  // Starts the offline server the first time. Throws std::runtime_error.
  std::shared_ptr<Connection> offline();
  std::shared_ptr<session::LiveMatch> offline_match() const {
    return offline_ ? offline_->session->match() : nullptr;
  }
  // Null unless the player has joined or is hosting a server.
  const std::shared_ptr<Connection>& online() const { return online_; }

  // Both hand `then` back as news, once logged in. host() throws std::runtime_error.
  void join(const protocol::Invite& invite, std::function<void()> then);
  void host(std::function<void()> then);
  // Logs in anew, after a change to the connection's invite or password.
  void redial();
  // Logs in with a new key, which the code makes the only one of its account.
  void recover(const std::string& code);
  void disconnect();
  // Pauses it, if there is one.
  void interrupt_offline_match();
  // Puts its clock forward by a tick.
  void skip_offline_tick();

  // A match's screen also calls it between sending inputs and drawing, so that they show at once.
  void update(Instant now);
  std::vector<News> take_news() { return std::exchange(news_, {}); }

 private:
  void log_in(Connection& connection);
  void open(std::shared_ptr<Connection> connection, std::function<void()> then);
  void read_events(Connection& connection);
  void update_offline();
  void follow_status();

  Platform& platform_;
  Profile& profile_;
  std::optional<std::uint64_t> seed_;
  Instant now_ = platform_.now();
  std::shared_ptr<Connection> offline_;
  std::string offline_player_;
  std::shared_ptr<Connection> online_;
  std::function<void()> on_login_;
  std::optional<session::Status> status_;
  std::vector<News> news_;
};

}  // namespace orbcade::client
