// A match between bots, with no network and no waiting.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "common/sim/bot_driver.hpp"
#include "common/sim/game.hpp"

namespace orbcade {

class Selfplay {
 public:
  // `setup` is complete; `levels` has one bot level for each seat, as `styles` does unless it is
  // empty.
  Selfplay(const Mode& mode, const Setup& setup, const MatchKey& key, std::span<const int> levels,
           const Jobs& thinker = run_at_once, std::span<const BotStyle> styles = {});

  // Plays one tick. Returns the inputs that the rules took, valid until the next call.
  std::span<const TimedInput> play_tick();
  Outcome play_to_end();
  // Goes to that tick by inputs that were taken before, with no thinking.
  void catch_up(std::span<const TimedInput> inputs, Tick tick);

  const World& world() const { return *world_; }
  // The gestures of the tick just played.
  std::span<const TimedInput> gestures() const { return gestures_; }

 private:
  Dealer dealer_;
  std::unique_ptr<World> world_;
  std::vector<BotDriver> bots_;
  std::vector<TimedInput> taken_;
  std::vector<TimedInput> gestures_;
};

}  // namespace orbcade
