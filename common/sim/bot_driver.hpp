// Runs a bot tick by tick. The server, selfplay and headless clients all use it.
#pragma once

#include <functional>
#include <memory>

#include "common/sim/bot.hpp"

namespace orbcade {

// Runs a job now or later, on any thread.
using Thinker = std::function<void(std::function<void()>)>;

// Waits for each thought, so that play repeats exactly.
void think_at_once(const std::function<void()>& job);

class BotDriver {
 public:
  BotDriver(std::unique_ptr<Bot> bot, Thinker thinker);

  // The bot's inputs and gestures for the world's tick.
  TickInputs play(const World& world);

 private:
  struct Job;

  std::unique_ptr<Bot> bot_;
  Thinker thinker_;
  std::shared_ptr<Job> job_;
};

// A match's bots are seeded from its key, so a seed fixes the whole of a selfplay match.
std::uint64_t bot_seed(const Dealer& dealer, Seat seat);

}  // namespace orbcade
