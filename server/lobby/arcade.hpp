// The whole of a server's logic: it logs connections in, and passes each message to its part.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "server/lobby/community.hpp"
#include "server/lobby/tournaments.hpp"

namespace orbcade::server {

class Arcade {
 public:
  Arcade(Context& context, const Recovered& recovered);

  void opened(ConnectionId connection, std::string binding);
  void received(ConnectionId connection, std::string_view payload);
  void closed(ConnectionId connection);
  // Sends a last error, and closes.
  void expel(ConnectionId connection, v1::Error::Code code, std::string_view reason);
  // Hands every match's progress to the store and closes every connection. Nobody is counted as
  // having dropped, so the matches can go on after a restart. Call nothing afterwards.
  void stop();

  Rooms& rooms() { return rooms_; }
  Openings& openings() { return openings_; }
  Directory& directory() { return directory_; }
  const Matchmaker& matchmaker() const { return matchmaker_; }
  std::size_t connections() const { return peers_.size(); }

 private:
  struct Peer {
    std::string binding;
    Instant last_heard;
    Allowance messages;
    Allowance requests{wire::request_burst, wire::requests_per_second};
    std::unique_ptr<Alarm> watchdog;
    bool said_hello = false;
    Visitor* visitor = nullptr;
  };

  void check_silence(ConnectionId connection);
  void handle(ConnectionId connection, Peer& peer, const v1::ClientMessage& message);
  void greet(ConnectionId connection, Peer& peer, const v1::Hello& hello);
  void log_in(ConnectionId connection, Account account);
  void play(Visitor& visitor, const v1::ClientMessage& message);
  void serve(Visitor& visitor, const v1::ClientMessage& message);
  void match_ended(Room& room, const v1::MatchEnd& end);

  Context& context_;
  std::map<ConnectionId, Peer> peers_;
  Directory directory_;
  Openings openings_;
  Rooms rooms_;
  Matchmaker matchmaker_;
  Tournaments tournaments_;
  Community community_;
};

}  // namespace orbcade::server
