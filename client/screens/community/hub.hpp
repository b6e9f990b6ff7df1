// What outlasts any one community screen: chat, a challenge, a replay on its way. It passes the
// server's messages on to the screens that are open.
#pragma once

#include "client/screens/community/chat.hpp"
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
  void draw_over_all(Rect window);
  Chat& chat() { return chat_; }

  // These need a connection.
  session::Session& session() const { return *online.connections.online()->session; }
  const std::string& me() const { return session().welcome().you().id(); }
  // Null for a stranger.
  const v1::Contacts::Contact* contact(const std::string& player) const;
  bool is_silenced(const std::string& player) const;
  // The player has a seat in a running match or a tie, which going to another room would lose.
  bool is_engaged() const;
  void relate(const std::string& player, v1::Relate::Verb verb) const;
  void challenge(const std::string& player);
  // From the profile's folder, or else fetched from the server first.
  void open_replay(const std::string& match, Tick tick = {});
  bool is_fetching(const std::string& match) const { return match == wanted_replay_; }

  const Online online;
  std::vector<Page*> pages;
  int frames = 0;
  // Among the two-player modes.
  int challenge_mode = 0;

 private:
  void hear_contacts(const v1::Contacts& contacts);
  // Those of the room, match or queue, and any above them.
  void close_room_screens() const;
  void show_replay(const std::filesystem::path& file, Tick tick) const;
  void send_from_lobby(const v1::ClientMessage& message);

  Chat chat_{*this};
  std::optional<v1::Challenged> challenge_;
  Instant challenged_at_;
  std::vector<std::string> asking_;
  std::string wanted_replay_;
  Tick wanted_tick_{};
  std::string wanted_on_screen_;
};

}  // namespace orbcade::client::community
