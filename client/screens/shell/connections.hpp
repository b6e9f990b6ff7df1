// The game's two sessions: one with the offline server in this process, and one with a server that
// other people share. It opens the screens that the shared one's news calls for.
#pragma once

#include <set>

#include "client/engine/gfx/geometry.hpp"
#include "client/hosting/hosted_server.hpp"
#include "client/offline/offline_server.hpp"
#include "client/session/network.hpp"

namespace orbcade::client {

class App;

struct Connection {
  // One of these, if the server runs in this process.
  std::optional<session::OfflineServer> offline_server;
  std::optional<session::HostedServer> hosted_server;
  protocol::Invite invite;
  std::string password;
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

  // The player is in the room of a tournament's tie that is theirs, and not yet decided.
  bool has_tie() const;
  // A daily challenge cannot be paused, and its replay stays on the server until the day ends.
  bool in_daily() const;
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

class Connections {
 public:
  explicit Connections(App& app) : app_(app) {}

  // Starts the offline server the first time. Throws std::runtime_error.
  std::shared_ptr<Connection> offline();
  // Null unless the player has joined or is hosting a server.
  const std::shared_ptr<Connection>& online() const { return online_; }

  // Both show the wait, and call `then` once logged in. host() throws std::runtime_error.
  void join(const protocol::Invite& invite, std::function<void()> then);
  void host(std::function<void()> then);
  // Logs in anew, after a change to the connection's invite or password.
  void redial();
  void disconnect();
  session::Dialer dialer(const protocol::Address& address);

  // True if anything happened.
  bool update();
  // While reconnecting, says so and counts down.
  void draw_banner(gfx::Rect area);

 private:
  session::Network& network();
  void log_in(Connection& connection);
  void open(std::shared_ptr<Connection> connection, std::function<void()> then);
  bool read_events(Connection& connection);
  void save_replay(const session::FetchedReplay& replay);
  void follow_status();
  void follow_room();
  void follow_watchers();
  void fetch_own_replay();
  void interrupt_offline_match();

  App& app_;
  std::optional<session::Network> network_;
  std::shared_ptr<Connection> offline_;
  std::string offline_player_;
  std::shared_ptr<Connection> online_;
  std::function<void()> on_login_;
  std::optional<session::Status> status_;
  std::string room_;
  std::string match_;
  std::string fetched_;
  std::set<std::string> watchers_;
};

}  // namespace orbcade::client
