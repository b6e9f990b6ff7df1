// A computer player. It sees the same public world as a person, and answers with inputs.
#pragma once

#include <cstdint>
#include <memory>

#include "common/sim/world.hpp"

namespace orbcade {

// Level 0 plays legal moves at random, as a baseline; players meet levels 1 to 5.
inline constexpr int random_bot_level = 0;
inline constexpr int max_bot_level = 5;
inline constexpr int default_bot_level = 3;

// The slow part of a move. It owns a copy of all that it reads, because it runs on another thread
// and may outlive its bot. Its budget counts work, never time, so that it repeats exactly.
class Thought {
 public:
  Thought(Tick due, Tick deadline) : due_(due), deadline_(deadline) {}
  virtual ~Thought() = default;

  virtual void think() = 0;

  // The answer is not used before this tick, however early it is ready.
  Tick due() const { return due_; }
  // An answer that is not ready by this tick is dropped.
  Tick deadline() const { return deadline_; }

 private:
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
};

}  // namespace orbcade
