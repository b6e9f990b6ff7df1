// A replay that has been played through once, so that any tick of it is a moment away.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/core/message.hpp"
#include "common/replay/playback.hpp"

namespace orbcade::client::studio {

// A "round" mark names the winner, and a "draw" is a round that nobody won.
inline bool ends_round(const Mark& mark) {
  return mark.kind == "round" || mark.kind == "draw";
}

struct TimedMark {
  Tick tick{};  // the first state that shows it
  Mark mark;
};

// One figure of every seat over the match, kept as its changes.
struct Series {
  struct Change {
    Tick tick{};
    std::int64_t value = 0;
  };

  std::string name;
  std::array<std::vector<Change>, max_seats> seats;

  std::int64_t at(Seat seat, Tick tick) const;
  void note(Seat seat, Tick tick, std::int64_t value);
};

// Something wrong with a replay that does not stop it from being watched up to there.
struct Flaw {
  Tick tick{};
  Message message;
};

// It never changes, so threads may share it.
class ReplayIndex {
 public:
  // Throws BadInput if this release cannot play the replay's game or rules.
  ReplayIndex(Catalogue games, replay::Replay replay);
  ReplayIndex(const ReplayIndex&) = delete;
  ReplayIndex& operator=(const ReplayIndex&) = delete;

  Catalogue games() const { return games_; }
  const replay::Replay& replay() const { return replay_; }
  const Mode& mode() const { return keyframes_.front().world().mode(); }
  int seats() const { return keyframes_.front().world().seats(); }
  // The last tick that can be played.
  Tick end() const { return end_; }

  // `tick` is clamped to the match.
  replay::Playback at(Tick tick) const;
  // The same, but goes on from where the playback is when that is quicker.
  void move(replay::Playback& playback, Tick tick) const;

  std::span<const TimedMark> marks() const { return marks_; }
  // "score", then "attack" (the sum of the marks of that kind), then the game's other figures.
  std::span<const Series> series() const { return series_; }
  // The first stored hash that differs, an input that is refused, a file that is cut off.
  std::span<const Flaw> flaws() const { return flaws_; }
  // Those stamped from `from` up to but not including `to`.
  std::span<const TimedInput> inputs(Tick from, Tick to) const;

 private:
  void play_through(replay::Playback& playback);
  void note_figures(const World& world);
  void check_hash(const World& world, std::uint64_t stored);

  Catalogue games_;
  replay::Replay replay_;
  Tick end_{};
  int keyframe_spacing_;
  std::vector<replay::Playback> keyframes_;
  std::vector<TimedMark> marks_;
  std::vector<Series> series_{{"score"}, {"attack"}};
  std::vector<Flaw> flaws_;
};

}  // namespace orbcade::client::studio
