// The players whose home is this node: their coming and going, and each request's way to its part.
#pragma once

#include <unordered_map>

#include "server/logic/social/social.hpp"
#include "server/logic/tournaments/tournaments.hpp"

namespace orbcade::server {

inline constexpr std::string_view elsewhere_notice = "you have logged in from somewhere else";

class Sessions {
 public:
  // Sends a last error and closes the connection, which ends its session.
  using Expel = std::function<void(ConnectionId, v1::Error::Code, std::string_view reason)>;

  Sessions(Context& context, const MatchKey& daily_secret, Expel expel);
  void restore(const Recovered& recovered);

  void arrive(ConnectionId connection, const v1::SessionTransfer& transfer);
  void handle(ConnectionId connection, const v1::ClientMessage& message);
  // For another node: they leave their room here, and the queue.
  v1::SessionTransfer depart(ConnectionId connection, v1::Relayed::Departure why);
  // Their place in a room is kept for a while.
  void end(ConnectionId connection, Blame blame);
  void hear(const v1::Notice& notice);

  Directory& directory() { return directory_; }
  Openings& openings() { return openings_; }
  Rooms& rooms() { return rooms_; }
  Matchmaker& matchmaker() { return matchmaker_; }
  Tournaments& tournaments() { return tournaments_; }

 private:
  void welcome(const Session& session);
  void play(Session& session, const v1::ClientMessage& message);
  void serve(Session& session, const v1::ClientMessage& message);
  void list_rooms(const Session& session, const v1::ListRooms& filter);
  void match_ended(Room& room, const v1::MatchEnd& end);

  Context& context_;
  Expel expel_;
  std::unordered_map<ConnectionId, Session*> sessions_;
  Directory directory_;
  Openings openings_;
  Rooms rooms_;
  Matchmaker matchmaker_;
  Tournaments tournaments_;
  Social social_;
};

}  // namespace orbcade::server
