// A match at one tick, whatever its game. It holds nothing secret: the server sends it whole, and
// clients run it ahead. Games do not subclass it; they describe their rules to rules.hpp.
//
// A tick is: apply() each input stamped with it, step(), then, where the key is known, deal().
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "common/core/dealer.hpp"
#include "common/core/fields.hpp"
#include "common/sim/fitted_delay.hpp"
#include "common/sim/input.hpp"
#include "common/sim/outcome.hpp"

namespace orbcade {

struct Mode;
struct Setup;

// What resigning, timing out and halting have done, which is the same in every game.
struct Standing {
  std::uint8_t retired = 0;  // a bit for each seat that has left for good
  std::optional<Reason> stopped;

  void fields(auto& visit) const {
    visit("retired", retired);
    visit("stopped", stopped);
  }
};

class World {
 public:
  virtual ~World() = default;
  World& operator=(const World&) = delete;

  // Changes nothing when it refuses.
  Refusal apply(Seat seat, const Input& input);
  std::optional<Outcome> outcome() const;
  std::uint64_t hash() const;

  const Mode& mode() const { return *mode_; }
  int seats() const { return seats_; }
  const Standing& standing() const { return standing_; }
  bool retired(Seat seat) const { return (standing_.retired >> number(seat) & 1) != 0; }

  // Each of these is explained beside its counterpart in rules.hpp.
  virtual std::unique_ptr<World> clone() const = 0;
  virtual Tick tick() const = 0;
  virtual void step() = 0;
  virtual bool deal(const Dealer& dealer) = 0;
  virtual Tick quiet_until() const = 0;
  virtual std::uint64_t seat_hash(Seat seat) const = 0;
  virtual Stats stats(Seat seat) const = 0;
  virtual Marks marks() const = 0;
  virtual std::optional<std::string_view> broken() const = 0;
  virtual void encode(std::string& view) const = 0;
  virtual void inspect(FieldSink& sink) const = 0;
  virtual const FittedDelay* fitted_delay(Seat seat) const = 0;

  Tick last_tick() const { return last_tick_; }

 protected:
  World(const Mode& mode, const Setup& setup, const Standing& standing);
  World(const World&) = default;

 private:
  virtual Refusal apply_rules(Seat seat, const Input& input) = 0;
  virtual void retire(Seat seat) = 0;
  virtual std::optional<Outcome> rules_outcome() const = 0;
  virtual std::uint64_t rules_hash() const = 0;

  virtual void set_fitted_delay(Seat seat, const FittedDelay& delay) = 0;

  Refusal change_delay(Seat seat, int ticks);
  void forfeit(Seat seat, Reason reason);
  FixedList<Seat, max_seats> sides_left() const;

  const Mode* mode_;
  int seats_;
  Tick last_tick_;
  Standing standing_;
};

// A world whose state has a known type.
template <class State>
class WorldWith : public World {
 public:
  const State& state() const { return state_; }
  // For tests that set a scene; play goes through apply().
  State& state() { return state_; }

 protected:
  WorldWith(const Mode& mode, const Setup& setup, const Standing& standing, const State& state)
      : World(mode, setup, standing), state_(state) {}

 private:
  State state_;
};

// How a game's bot and screen read the world. Throws std::bad_cast for another game's.
template <class State>
const State& state_of(const World& world) {
  return dynamic_cast<const WorldWith<State>&>(world).state();
}

template <class State>
State& state_of(World& world) {
  return dynamic_cast<WorldWith<State>&>(world).state();
}

}  // namespace orbcade
