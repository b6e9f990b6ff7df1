// A room: its members, its spectators, and the match that they are playing.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/lobby/directory.hpp"
#include "server/lobby/openings.hpp"
#include "server/match/match.hpp"

namespace orbcade::server {

class Room;

struct RoomServices {
  Context& context;
  Directory& directory;
  Openings& openings;
  // Called before the room acts on the result, while its seats are as the match left them.
  std::function<void(Room&, const v1::MatchEnd&)> match_ended;
};

class Room {
 public:
  Room(RoomServices& services, v1::Room state);

  const v1::Room& state() const { return state_; }
  const std::string& code() const { return state_.code(); }
  // Null between matches, and for the moment in which a new one's journal is being opened.
  Match* match() { return match_.get(); }
  Audience& audience() { return audience_; }
  bool is_busy() const { return !state_.match().empty(); }
  bool is_deserted() const;

  // Makes a change; then fills seats, starts a match if it can, saves, and tells everyone.
  // If `change` throws, the room is as it was.
  void update(const std::function<void(v1::Room&)>& change);
  // Brings a member who has just arrived, or come back, into the match if there is one.
  void greet(const Visitor& member);
  void add_spectator(const Visitor& spectator);
  std::string message() const;

  // After a restart.
  void resume(const OpenMatch& open) { run_match(open); }
  void end_match(const v1::MatchEnd& end);
  // Makes it a room that plays this recording whenever it is idle and a spectator comes.
  void screen(std::shared_ptr<const replay::Replay> recording) {
    recording_ = std::move(recording);
  }

 private:
  bool may_start() const;
  void start_match(replay::Replay opening);
  void run_match(const OpenMatch& open);
  void fail_to_start(const StoreFailure& failure);
  void refuse_start(v1::Error::Code code, std::string_view reason);
  void publish(Durability durability);

  RoomServices& services_;
  Context& context_;
  v1::Room state_;
  Audience audience_;
  std::shared_ptr<Match> match_;
  std::shared_ptr<const replay::Replay> recording_;
};

}  // namespace orbcade::server
