// Turns the match into moving balls and their sounds. The rules settle a stroke at once; this plays
// it out, and holds the verdict back until the balls have stopped on screen.
#pragma once

#include "client/engine/audio/sound.hpp"
#include "client/games/pool/art/ball_art.hpp"
#include "client/session/match_source.hpp"

namespace orbcade::client::pool {

using BallLooks = FixedList<BallLook, rules::ball_count>;

class Show {
 public:
  void follow(const session::MatchSource& source, float seconds, audio::Audio& audio);

  // The match as the player should see it now.
  const rules::State& state() const { return state_; }
  // True in the frame after play began or jumped.
  bool jumped() const { return jumped_; }

  bool rolling() const { return playing_ != Playing::nothing; }
  // Seconds into the stroke that is playing.
  double time() const { return time_; }
  const rules::Played& stroke() const { return *played_; }
  // What has dropped so far in a stroke that the rules have not yet counted.
  FixedList<rules::Pot, rules::ball_count> fresh_pots() const;
  BallLooks balls() const;

  bool can_repeat() const { return played_ && playing_ == Playing::nothing; }
  bool repeating() const { return playing_ == Playing::again; }
  // Plays the last stroke again, slowly.
  void repeat();
  void stop_repeating();

 private:
  enum class Playing : std::uint8_t { nothing, live, again };

  void load(const rules::Played& played);
  void rewind(Playing playing);
  // Silent without `audio`.
  void run_to(double time, audio::Audio* audio);
  void sound_impacts(double until, audio::Audio& audio) const;
  void sound_rolling(float seconds, audio::Audio& audio);
  Orientation orientation_of(int ball) const;
  std::optional<BallLook> in_motion(int ball) const;

  rules::State state_;
  std::optional<double> clock_;  // of the match, in seconds
  int jumps_ = 0;
  bool jumped_ = true;

  std::optional<rules::Played> played_;
  int strokes_ = 0;  // of both players, when it was played
  rules::Trace trace_;
  double duration_ = 0;
  Playing playing_ = Playing::nothing;
  double time_ = 0;
  float until_rumble_ = 0;

  // Besides its true spin, a ball turns a little more as it rolls, so that it comes to rest with a
  // number up: a stripe on its end looks like the cue ball.
  struct Turning {
    Orientation before;
    Orientation spun;
    double rolled = 0;  // radians
    double whole_roll = 0;
    rules::Vec3 righting;
  };
  std::array<Turning, rules::ball_count> turnings_;
};

}  // namespace orbcade::client::pool
