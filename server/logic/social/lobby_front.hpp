// What the lobby shows of the whole arcade. It is put together once a second and has a bounded
// size, and a bounded number of those who look are sent it each time, so that its cost does not
// grow with the square of the crowd.
#pragma once

#include <map>
#include <set>

#include "server/logic/tournaments/tournaments.hpp"

namespace orbcade::server {

class LobbyFront {
 public:
  struct Sources {
    Directory& directory;
    Rooms& rooms;
    const Matchmaker& matchmaker;
    const Tournaments& tournaments;
  };

  LobbyFront(Context& context, const Sources& sources)
      : context_(context), sources_(sources), alarm_(context.alarms, [this] { refresh(); }) {}

  void watch(const Session& session, bool watching);
  void hear(const v1::Notice::Crowd& crowd);

 private:
  struct Part {
    v1::Lobby lobby;
    Instant heard;
  };

  void refresh();
  v1::Lobby own_part();
  v1::Person person_of(const Session& session) const;
  bool can_be_live(Room* room) const;
  void choose_live();
  void share(const v1::Lobby& own);
  void compose(v1::Lobby front);
  void list_rooms();
  void tell_viewers();
  void show_live(const Session& viewer);

  Context& context_;
  Sources sources_;
  Alarm alarm_;
  // Each with the edition that they were last sent.
  std::map<std::string, std::uint64_t> viewers_;
  std::string last_told_;
  std::string payload_;
  std::uint64_t edition_ = 0;

  std::map<NodeId, Part> parts_;
  Instant others_look_until_;
  std::string shared_;
  Instant next_sharing_;

  std::vector<v1::Room> rooms_;
  bool is_listing_ = false;
  std::string live_room_;
  std::set<ConnectionId> shown_live_;
};

}  // namespace orbcade::server
