// Finds a match's turning points, and what the top bot would have done there. It knows no game: it
// reads marks, the score and the outcome, and plays both lines out.
#pragma once

#include <array>
#include <memory>

#include "client/screens/studio/model/replay_player.hpp"
#include "common/core/jobs.hpp"

namespace orbcade::client::studio {

// What a stretch of play can win for a seat against its rivals, the weightiest first. Games count
// in different units, so two stretches are compared by the first measure in which they differ.
enum class Measure : std::uint8_t { match, rounds, fouls, attack, score, shots };
using Merit = std::array<std::int64_t, 6>;

struct BetterLine {
  Measure measure{};
  std::int64_t margin = 0;
  bool ahead = false;  // the bot gains by that measure, and does not just lose less
  // The match up to the turning point, and then the bot's play.
  replay::Replay replay;
  std::vector<TimedInput> gestures;
};

struct TurningPoint {
  Seat seat{};
  TickRange played;                  // from just before the seat's move
  std::optional<BetterLine> better;  // absent where the bot did no better
};

// The moves after which things went worst for the seat, in the order of play.
std::vector<TurningPoint> turning_points(const ReplayIndex& replay_index, Seat seat);

// Slow: it runs the top bot.
std::optional<BetterLine> find_better_line(const ReplayIndex& replay_index,
                                           const TurningPoint& point);

// Does both for every seat, in the background.
class Review {
 public:
  Review(std::shared_ptr<const ReplayIndex> replay_index, Jobs jobs);

  // Takes in a finished turning point, and starts on the next.
  void update();
  // Those that are ready, in the order of play.
  const std::vector<std::shared_ptr<const TurningPoint>>& points() const { return points_; }
  // From 0 to 1.
  float progress() const;
  // Set if the rules or a bot threw.
  const std::string& error() const { return error_; }

 private:
  std::shared_ptr<const ReplayIndex> replay_index_;
  Jobs jobs_;
  std::string replay_bytes_;
  std::vector<TurningPoint> found_;
  std::vector<std::shared_ptr<const TurningPoint>> points_;
  std::shared_ptr<Job> job_;
  std::string error_;
};

}  // namespace orbcade::client::studio
