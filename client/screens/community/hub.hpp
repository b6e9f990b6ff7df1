// What outlasts any one community screen: chat, a challenge, a replay on its way. It passes the
// server's messages on to the screens that are open.
#pragma once

#include "client/screens/community/challenges.hpp"
#include "client/screens/community/chat.hpp"
#include "client/screens/community/feeds.hpp"
#include "client/screens/community/replay_sharing.hpp"
#include "client/screens/online_screen.hpp"

namespace orbcade::client::community {

class Page;

class Hub {
 public:
  explicit Hub(const Online& parts) : online(parts) {}

  void forget_server();
  void hear(const v1::ServerMessage& message);
  void replay_saved(const std::string& match, const std::filesystem::path& file);
  // Opens the screen for a room where the player has a tournament's tie to play.
  void open_tie();
  // The lobby's buttons for the community's screens.
  void draw_menu(Rect area, int across);
  // Nothing, for a player with no role. It takes its room off `area`.
  void draw_desk_button(Rect& area);
  void draw_over_all(Rect window);
  Chat& chat() { return chat_; }
  Challenges& challenges() { return challenges_; }
  Feeds& feeds() { return feeds_; }
  ReplaySharing& sharing() { return sharing_; }

  // These need a connection.
  session::Session& session() const { return *online.connections.online()->session; }
  const std::string& me() const { return session().welcome().you().id(); }
  bool moderates() const { return session().standing().role() != v1::ROLE_PLAYER; }
  // Null for a stranger.
  const v1::Contacts::Contact* contact(const std::string& player) const;
  bool is_silenced(const std::string& player) const;
  // The player has a seat in a running match or a tie, which going to another room would lose.
  bool is_engaged() const;
  // The one that the player has entered, as the server last told of it.
  const v1::Tournament& own_tournament() const { return own_tournament_; }
  void relate(const std::string& player, v1::Relate::Verb verb) const;
  // A request that leads to another room, once the screens of this one have closed.
  void send_from_lobby(const v1::ClientMessage& message);
  // From the profile's folder, or else fetched from the server first.
  void open_replay(const std::string& match, Tick tick = {});
  bool is_fetching(const std::string& match) const { return match == wanted_replay_; }

  const Online online;
  std::vector<Page*> pages;
  int frames = 0;

 private:
  void hear_contacts(const v1::Contacts& contacts);
  void draw_notice();
  // Those of the room, match or queue, and any above them.
  void close_room_screens() const;
  void show_replay(const std::filesystem::path& file, Tick tick) const;

  Chat chat_{*this};
  Challenges challenges_{*this};
  Feeds feeds_;
  v1::Tournament own_tournament_;
  ReplaySharing sharing_{online};
  std::vector<std::string> asking_;
  std::string wanted_replay_;
  Tick wanted_tick_{};
  std::string wanted_on_screen_;
  // The ids of the moderators' notices that were last shown, and last answered.
  std::int64_t notice_shown_ = 0;
  std::int64_t notice_read_ = 0;
};

}  // namespace orbcade::client::community
