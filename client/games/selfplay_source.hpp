// Bots playing in real time with no server, for the home screen's cards.
#pragma once

#include "client/session/match_source.hpp"
#include "common/sim/selfplay.hpp"

namespace orbcade::client {

class SelfplaySource final : public session::MatchSource {
 public:
  // Throws BadInput for a bad setup.
  SelfplaySource(Catalogue games, Setup setup, std::uint64_t seed, int bot_level,
                 const Jobs& thinker = run_at_once);

  void advance(float seconds);
  // Returns the inputs that were played.
  std::span<const TimedInput> step();
  void catch_up(std::span<const TimedInput> inputs, Tick tick) { play_->catch_up(inputs, tick); }
  // Has a scene draw the controls of seat 0, for pictures. The bot still plays it.
  void pose_as_player() { info_.local_seats = {Seat{}}; }

  const session::MatchInfo& info() const override { return info_; }
  const World& predicted() const override { return play_->world(); }
  const World& confirmed() const override { return play_->world(); }
  float predicted_fraction() const override { return fraction_; }
  float confirmed_fraction() const override { return fraction_; }
  std::optional<Input> gesture(Seat seat) const override { return gestures_.at(index(seat)); }
  int jumps() const override { return 0; }
  Refusal send(Seat /*seat*/, const Input& /*input*/) override { return "bots are playing"; }

 private:
  session::MatchInfo info_;
  std::optional<Selfplay> play_;
  std::array<std::optional<Input>, max_seats> gestures_;
  float fraction_ = 0;
};

}  // namespace orbcade::client
