// What outlasts any one community screen: chat, a challenge, a replay on its way. It passes the
// server's messages on to the screens that are open.
#pragma once

#include "client/screens/community/chat.hpp"
#include "client/screens/community/server_list.hpp"
#include "client/screens/online/online_screen.hpp"

namespace orbcade::client::community {

class Page;

class Hub final : public Community {
 public:
  explicit Hub(App& owner) : app(owner) {}

  void forget_server() override;
  void hear(const v1::ServerMessage& message) override;
  void replay_saved(const std::string& match, const std::filesystem::path& file) override;
  void open_tie() override;
  bool update() override { return servers_.update(); }
  std::optional<protocol::Invite> draw_servers(Rect area) override { return servers_.draw(area); }
  void draw_menu(Rect strip) override;
  void draw_chat(Rect area, Channel channel) override { chat_.draw_panel(area, channel); }
  void draw_over_match(Rect window) override { chat_.draw_over_match(window); }
  void draw_over_all(Rect window) override;

  // These need a connection.
  session::Session& session() const { return *app.connections().online()->session; }
  const std::string& me() const { return session().welcome().you().id(); }
  // Null for a stranger.
  const v1::Contacts::Contact* contact(const std::string& player) const;
  bool is_silenced(const std::string& player) const;
  // The player has a seat in a running match or a tie, which going to another room would lose.
  bool is_engaged() const;
  void relate(const std::string& player, v1::Relate::Verb verb) const;
  void challenge(const std::string& player);
  // From the profile's folder, or else fetched from the server first.
  void open_replay(const std::string& match);
  bool is_fetching(const std::string& match) const { return match == wanted_replay_; }

  App& app;
  std::vector<Page*> pages;
  int frames = 0;
  // Among the two-player modes.
  int challenge_mode = 0;

 private:
  void hear_contacts(const v1::Contacts& contacts);
  void send_from_lobby(const v1::ClientMessage& message);

  Chat chat_{*this};
  ServerList servers_{app};
  std::optional<v1::Challenged> challenge_;
  Instant challenged_at_;
  std::vector<std::string> asking_;
  std::string wanted_replay_;
  std::string wanted_on_screen_;
};

}  // namespace orbcade::client::community
