// Runs a bot tick by tick. The server, selfplay and headless clients all use it.
#pragma once

#include <memory>

#include "common/sim/bot.hpp"

namespace orbcade {

class BotDriver {
 public:
  BotDriver(std::unique_ptr<Bot> bot, Jobs thinker);

  // The bot's inputs and gestures for the world's tick.
  TickInputs play(const World& world);
  // Its thought is due by this tick, and is not ready.
  bool is_behind(Tick tick) const;

 private:
  std::unique_ptr<Bot> bot_;
  Jobs thinker_;
  std::unique_ptr<Thought> thought_;
};

// A match's bots are seeded from its key, so a seed fixes the whole of a selfplay match.
std::uint64_t bot_seed(const Dealer& dealer, Seat seat);

}  // namespace orbcade
