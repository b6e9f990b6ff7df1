// Turns a game's rules, a plain state and free functions, into a World.
//
// A State is a trivially copyable struct with `Tick tick` and fields() (see core/fields.hpp).
// Beside it, in its own namespace, a game declares:
//
//   Refusal apply(State&, Seat, const Input&)
//       Takes one input of the game's own kinds, its ranges already checked, or refuses it and
//       changes nothing.
//   void step(State&)
//       Plays one tick, and adds one to `tick`. It must not allocate. Clients call it without
//       deal(), so it must be harmless when the revealed draws have run out.
//   bool deal(State&, const Dealer&)
//       Reveals the draws that the next Setup::delay ticks could need, and no more. True if it
//       revealed any; else it changes nothing. It is called on the starting state and after each
//       step.
//   void retire(State&, Seat)
//       The seat has left, and at least two others play on.
//   std::optional<Outcome> outcome(const State&)
//   Tick quiet_until(const State&)
//       The first tick at which, with no input, deal() could reveal something or the match could
//       end. The server sleeps until then. Not used under Pacing::boards.
//   std::uint64_t seat_hash(const State&, Seat)
//       What the seat's own client predicts; a change of it counts as a correction. It leaves out
//       other seats' boards, actions still held back, and draws not yet used.
//   Stats stats(const State&, Seat)
//   Marks marks(const State&)
//       What happened on the tick just played.
//   std::optional<std::string_view> broken(const State&)
//       The first invariant that does not hold.
//   void encode(const State&, std::string& view)
//   void decode(std::string_view view, State&)
//       To and from the game's protobuf message. decode() fills a fresh State, and throws BadInput
//       for a view that would be unsafe to step or draw.
//
// Optionally, so that the server can fit it to the players' lines:
//
//   auto* delay_to_fit(State& or const State&, Seat)
//       The FittedDelay of the boards, or of the seat's actions on a field; null if there is none.
//       step() steps it.
#pragma once

#include <type_traits>

#include "common/core/error.hpp"
#include "common/sim/game.hpp"

namespace orbcade {
namespace rules_call {

// Inside World, its members would hide the game's functions of the same names.
template <class State>
struct Of {
  static Refusal take(State& s, Seat seat, const Input& input) { return apply(s, seat, input); }
  static void advance(State& s) { step(s); }
  static bool reveal(State& s, const Dealer& dealer) { return deal(s, dealer); }
  static void remove(State& s, Seat seat) { retire(s, seat); }
  static std::optional<Outcome> ending(const State& s) { return outcome(s); }
  static Tick wake(const State& s) { return quiet_until(s); }
  static std::uint64_t predicted(const State& s, Seat seat) { return seat_hash(s, seat); }
  static Stats figures(const State& s, Seat seat) { return stats(s, seat); }
  static Marks moments(const State& s) { return marks(s); }
  static std::optional<std::string_view> fault(const State& s) { return broken(s); }
  static auto* delay(auto& s, [[maybe_unused]] Seat seat) {
    if constexpr (requires { delay_to_fit(s, seat); }) {
      return delay_to_fit(s, seat);
    } else {
      return static_cast<FittedDelay*>(nullptr);
    }
  }
  static void write(const State& s, std::string& view) { encode(s, view); }
  static void read(std::string_view view, State& s) { decode(view, s); }
};

}  // namespace rules_call

template <class State>
class RulesWorld final : public WorldWith<State> {
  static_assert(std::is_trivially_copyable_v<State>, "a state is a plain value");
  using Call = rules_call::Of<State>;

 public:
  RulesWorld(const Mode& mode, const Setup& setup, const Standing& standing, const State& state)
      : WorldWith<State>(mode, setup, standing, state) {}

  std::unique_ptr<World> clone() const override { return std::make_unique<RulesWorld>(*this); }
  Tick tick() const override { return this->state().tick; }
  void step() override { Call::advance(this->state()); }
  bool deal(const Dealer& dealer) override { return Call::reveal(this->state(), dealer); }
  Tick quiet_until() const override { return Call::wake(this->state()); }
  std::uint64_t seat_hash(Seat seat) const override { return Call::predicted(this->state(), seat); }
  Stats stats(Seat seat) const override { return Call::figures(this->state(), seat); }
  Marks marks() const override { return Call::moments(this->state()); }
  std::optional<std::string_view> broken() const override { return Call::fault(this->state()); }
  void encode(std::string& view) const override { Call::write(this->state(), view); }
  void inspect(FieldSink& sink) const override { orbcade::inspect(this->state(), sink); }

  const FittedDelay* fitted_delay(Seat seat) const override {
    return Call::delay(this->state(), seat);
  }

 private:
  Refusal apply_rules(Seat seat, const Input& input) override {
    return Call::take(this->state(), seat, input);
  }
  void retire(Seat seat) override { Call::remove(this->state(), seat); }
  std::optional<Outcome> rules_outcome() const override { return Call::ending(this->state()); }
  void set_fitted_delay(Seat seat, const FittedDelay& delay) override {
    if (FittedDelay* own = Call::delay(this->state(), seat)) {
      *own = delay;
    }
  }
  std::uint64_t rules_hash() const override { return hash_of(this->state()); }
};

// For Mode::start, given the game's `State start(const Setup&)`.
template <auto start>
std::unique_ptr<World> start_world(const Mode& mode, const Setup& setup, const Dealer& dealer) {
  using State = decltype(start(setup));
  auto world = std::make_unique<RulesWorld<State>>(mode, setup, Standing{}, start(setup));
  world->deal(dealer);
  return world;
}

// For Mode::decode.
template <class State>
std::unique_ptr<World> decode_world(const Mode& mode, const Setup& setup, const Standing& standing,
                                    std::string_view view) {
  auto world = std::make_unique<RulesWorld<State>>(mode, setup, standing, State{});
  rules_call::Of<State>::read(view, world->state());
  if (const std::optional<std::string_view> fault = world->broken()) {
    throw BadInput("the view is not a possible state: " + std::string(*fault));
  }
  return world;
}

}  // namespace orbcade
