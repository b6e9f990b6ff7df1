// Makes a match's snapshots, and sends them and its gestures to the players and the spectators.
#pragma once

#include "server/logic/context/context.hpp"
#include "server/logic/match/audience.hpp"
#include "server/logic/match/pacer.hpp"

namespace orbcade::server {

class SnapshotSender {
 public:
  SnapshotSender(Context& context, const MatchParts& parts, const Pacer& pacer, Audience& audience)
      : context_(context), match_(parts), pacer_(pacer), audience_(audience) {}

  // Of the next snapshot.
  std::uint32_t serial() const { return serial_; }
  // For the measure of how long an input waits for its snapshot.
  void note_input() { oldest_input_ = oldest_input_.value_or(context_.now); }

  // Both mark the timeline's news as sent. Unless `with_view`, a client that can work the view out
  // for itself may be sent none.
  void send(bool with_view);
  std::string make();

  void relay_gesture(const TimedInput& gesture);
  void broadcast(Audience::Part part, const std::string& payload);

 private:
  void fill(v1::Snapshot& snapshot);

  Context& context_;
  MatchParts match_;
  const Pacer& pacer_;
  Audience& audience_;
  std::optional<Instant> oldest_input_;
  std::uint32_t serial_ = 0;
};

}  // namespace orbcade::server
