#include "common/sim/bot_driver.hpp"

#include <utility>

namespace orbcade {

BotDriver::BotDriver(std::unique_ptr<Bot> bot, Jobs thinker)
    : bot_(std::move(bot)), thinker_(std::move(thinker)) {}

bool BotDriver::is_behind(Tick tick) const {
  return thought_ && tick >= thought_->due() && !thought_->job()->is_done();
}

TickInputs BotDriver::play(const World& world) {
  if (!thought_) {
    thought_ = bot_->ponder(world);
    if (thought_) {
      thinker_({thought_->job()});
    }
  }
  if (thought_ && world.tick() >= thought_->due()) {
    if (thought_->job()->is_done()) {
      bot_->adopt(world, std::exchange(thought_, nullptr).get());
    } else if (world.tick() >= thought_->deadline()) {
      thought_ = nullptr;
      bot_->adopt(world, nullptr);
    }
  }
  TickInputs inputs;
  bot_->act(world, inputs);
  return inputs;
}

std::uint64_t bot_seed(const Dealer& dealer, Seat seat) {
  return dealer.stream(0, index(seat)).next();
}

}  // namespace orbcade
