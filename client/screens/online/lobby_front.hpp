// What is going on at a server: who is there, a live match, and the rooms and tournaments to join.
#pragma once

#include "client/screens/community/hub.hpp"
#include "client/screens/match/table_view.hpp"
#include "client/screens/online/invite_card.hpp"

namespace orbcade::client {

class LobbyFront {
 public:
  explicit LobbyFront(community::Hub& hub)
      : hub_(hub), ui_(hub.online.shell.ui()), live_(hub.online.shell), card_(hub.online) {}

  // Each is a panel. The first has a live match, or else the invite.
  static float stage_height(float width);
  void draw_stage(Rect area);
  void draw_events(Rect area);
  void draw_people(Rect area);

  // All three in a column that scrolls.
  void draw_stacked(const Rect& area);

 private:
  const v1::Lobby& lobby() const { return hub_.feeds().lobby(); }
  Rect open_section(const Rect& area, std::string_view title, Rect* corner = nullptr);
  void draw_room(const v1::Room& room, Rect row);
  void draw_tournament(const v1::Tournament& tournament, Rect row);
  void draw_person(const v1::Person& person, Rect row);

  community::Hub& hub_;
  ui::Ui& ui_;
  TableView live_;
  InviteCard card_;
};

}  // namespace orbcade::client
