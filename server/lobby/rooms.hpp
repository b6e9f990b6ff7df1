// Every room, and which one each player is in. Requests throw Denied or BadInput.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "server/lobby/room.hpp"

namespace orbcade::server {

class Rooms {
 public:
  Rooms(Context& context, Directory& directory, Openings& openings,
        std::function<void(Room&, const v1::MatchEnd&)> match_ended);
  void restore(const Recovered& recovered);

  Room* find(const std::string& code);
  Room* room_of(const std::string& player);
  const std::map<std::string, std::unique_ptr<Room>>& all() const { return rooms_; }
  // Whether taking the player elsewhere would spoil somebody else's match.
  bool is_playing_people(const std::string& player);

  Room& create(const Visitor& owner, const v1::CreateRoom& request);
  // For the queue, tournaments and dailies: takes the players from wherever they are and seats
  // them. Whoever is offline has the usual time to come.
  Room& gather(v1::Room plan, std::span<const v1::Player> players, bool ready);
  void screen(const std::string& code, replay::Replay recording);

  void join(const Visitor& visitor, const v1::JoinRoom& request);
  void leave(const std::string& player);
  void set_ready(const Visitor& visitor, bool ready);
  void configure(const Visitor& owner, const v1::ConfigureRoom& request);
  void set_bot(const Visitor& owner, const v1::SetBot& request);
  void kick(const Visitor& owner, const std::string& player);
  v1::RoomList list(const v1::ListRooms& filter) const;

  void connect(const Visitor& visitor);
  // A spectator leaves; a member's place is kept for a while. `replaced` means that a new login
  // takes over at once.
  void disconnect(const Visitor& visitor, bool replaced);

 private:
  struct Place {
    Room* room = nullptr;
    std::unique_ptr<Alarm> expiry;
  };

  Room& add_room(v1::Room plan);
  void admit(Room& room, const Visitor& visitor, const v1::JoinRoom& request);
  void keep_place(const std::string& player, Room& room);
  Room& owned_idle_room(const Visitor& owner);
  std::string unused_code();
  void sweep();
  void close(Room& room);

  Context& context_;
  Directory& directory_;
  RoomServices services_;
  std::map<std::string, std::unique_ptr<Room>> rooms_;
  std::map<std::string, Place> places_;
  Alarm sweeper_;
};

}  // namespace orbcade::server
