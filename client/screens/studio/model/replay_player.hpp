// Shows a replay to a game's screen as if it were a live match, with a tape deck's controls.
#pragma once

#include <memory>

#include "client/screens/studio/model/replay_index.hpp"
#include "client/session/match_source.hpp"

namespace orbcade::client::studio {

inline constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

struct TickRange {
  Tick from{};
  Tick to{};

  bool operator==(const TickRange&) const = default;
};

class ReplayPlayer final : public session::MatchSource {
 public:
  // Files hold no gestures, but a line that a bot has just played has them.
  explicit ReplayPlayer(std::shared_ptr<const ReplayIndex> replay_index,
                        std::vector<TimedInput> gestures = {});

  const session::MatchInfo& info() const override { return info_; }
  const World& predicted() const override { return playback_.world(); }
  const World& confirmed() const override { return playback_.world(); }
  float predicted_fraction() const override { return static_cast<float>(fraction_); }
  float confirmed_fraction() const override { return static_cast<float>(fraction_); }
  std::optional<Input> gesture(Seat seat) const override;
  int jumps() const override { return jumps_; }
  Refusal send(Seat seat, const Input& input) override;

  const std::shared_ptr<const ReplayIndex>& replay_index() const { return replay_index_; }
  Tick tick() const { return playback_.tick(); }

  // Lets real time pass. Returns the seconds of the match that did.
  double advance(double seconds);
  void seek(Tick tick);
  // Pauses, and moves by this many ticks.
  void step(int ticks);
  // To the next mark, or with -1 the one before; past the last, to that end of the match.
  void skip(int direction);

  bool playing() const { return playing_; }
  // From the end, play starts again.
  void play(bool playing);
  double speed() const { return speeds[speed_]; }
  void change_speed(int notches);

  const std::optional<TickRange>& loop() const { return loop_; }
  // Puts the ends in order and inside the match. An empty range is no loop.
  void set_loop(std::optional<TickRange> range);

 private:
  std::shared_ptr<const ReplayIndex> replay_index_;
  std::vector<TimedInput> gestures_;
  session::MatchInfo info_;
  replay::Playback playback_;
  double fraction_ = 0;
  int jumps_ = 0;
  bool playing_ = true;
  int speed_ = 3;
  std::optional<TickRange> loop_;
};

}  // namespace orbcade::client::studio
