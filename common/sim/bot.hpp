// A computer player. It sees the same public world as a person, and answers with inputs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "common/core/jobs.hpp"
#include "common/sim/world.hpp"

namespace orbcade {

// Level 0 plays legal moves at random, as a baseline; players meet levels 1 to 5.
inline constexpr int random_bot_level = 0;
inline constexpr int max_bot_level = 5;
inline constexpr int default_bot_level = 3;

// How a bot likes to play at its level. Each game gives these its own meaning.
enum class BotStyle : std::uint8_t { usual, dreamy, safe, harassing, bold };
inline constexpr std::array<std::string_view, 5> bot_style_names{"usual", "dreamy", "safe",
                                                                 "harassing", "bold"};

// The slow part of a move.
class Thought {
 public:
  // `task` is a plain value with a think() that leaves its answer in it. It holds a copy of all
  // that it reads, because it runs as a Job. Its budget counts work, never time, so that it
  // repeats.
  template <class Task>
  Thought(const Task& task, Tick due, Tick deadline)
      : job_(std::make_shared<Job>(think<Task>, packed(task))), due_(due), deadline_(deadline) {}

  const std::shared_ptr<Job>& job() const { return job_; }
  // The task, once it has thought.
  template <class Task>
  Task result() const {
    std::string_view bytes = job_->output();
    return unpack<Task>(bytes);
  }

  // The answer is not used before this tick, however early it is ready.
  Tick due() const { return due_; }
  // An answer that is not ready by this tick is dropped.
  Tick deadline() const { return deadline_; }

 private:
  template <class Task>
  static std::string think(std::string_view bytes) {
    auto task = unpack<Task>(bytes);
    task.think();
    return packed(task);
  }

  std::shared_ptr<Job> job_;
  Tick due_;
  Tick deadline_;
};

// Each tick: ponder() unless a thought is under way, adopt() if one has come due, then act().
// All three must be cheap. Ticks may be skipped when a client catches up with its server.
class Bot {
 public:
  virtual ~Bot() = default;

  // Null when there is nothing to think about.
  virtual std::unique_ptr<Thought> ponder(const World& world) = 0;
  // `thought` is the one from ponder(), finished; or null if it was late, which calls for a quick
  // fallback move.
  virtual void adopt(const World& world, const Thought* thought) = 0;
  // Adds this tick's inputs and gestures.
  virtual void act(const World& world, TickInputs& inputs) = 0;
};

struct BotSetup {
  Seat seat{};
  int level = default_bot_level;
  std::uint64_t seed = 0;
  BotStyle style = BotStyle::usual;
};

}  // namespace orbcade
