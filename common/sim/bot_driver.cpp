#include "common/sim/bot_driver.hpp"

#include <atomic>
#include <exception>
#include <utility>

namespace orbcade {

struct BotDriver::Job {
  std::unique_ptr<Thought> thought;
  std::exception_ptr failure;
  std::atomic<bool> finished = false;

  void run() {
    try {
      thought->think();
    } catch (...) {
      failure = std::current_exception();
    }
    finished = true;
  }
};

void think_at_once(const std::function<void()>& job) {
  job();
}

BotDriver::BotDriver(std::unique_ptr<Bot> bot, Thinker thinker)
    : bot_(std::move(bot)), thinker_(std::move(thinker)) {}

TickInputs BotDriver::play(const World& world) {
  if (!job_) {
    if (std::unique_ptr<Thought> thought = bot_->ponder(world)) {
      job_ = std::make_shared<Job>();
      job_->thought = std::move(thought);
      // A job that was dropped while it queued is skipped, so a busy machine catches up.
      thinker_([wanted = std::weak_ptr(job_)] {
        if (const std::shared_ptr<Job> job = wanted.lock()) {
          job->run();
        }
      });
    }
  }
  if (job_ && world.tick() >= job_->thought->due()) {
    if (job_->finished) {
      const std::shared_ptr<Job> job = std::exchange(job_, nullptr);
      if (job->failure) {
        std::rethrow_exception(job->failure);
      }
      bot_->adopt(world, job->thought.get());
    } else if (world.tick() >= job_->thought->deadline()) {
      job_ = nullptr;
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
