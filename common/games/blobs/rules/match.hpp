// The rules of falling blobs as rules.hpp wants them: inputs, rounds, and the end of a match.
#pragma once

#include "common/core/dealer.hpp"
#include "common/games/blobs/rules/state.hpp"
#include "common/sim/input.hpp"
#include "common/sim/outcome.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::blobs {

// blobs.proto describes their values.
namespace kind {
inline constexpr std::uint8_t press = input_kind::first_of_game;
inline constexpr std::uint8_t release = press + 1;
inline constexpr std::uint8_t handling = press + 2;
inline constexpr std::uint8_t restart = press + 3;
inline constexpr std::uint8_t undo = press + 4;
}  // namespace kind

constexpr Input pressing(Key key) {
  return {kind::press, {static_cast<int>(key)}};
}
constexpr Input releasing(Key key) {
  return {kind::release, {static_cast<int>(key)}};
}

inline constexpr int max_wins_needed = 9;
// This many drawn rounds draw the match, so that players who both walk away do not play for ever.
inline constexpr int max_drawn_rounds = 3;

// In a minute of play. Attack is all the garbage made, whether sent or spent on offsetting.
struct Pace {
  std::int64_t pairs = 0;
  std::int64_t attack = 0;
};
Pace pace_of(const State& state, Seat seat);

State start(const Setup& setup);
Refusal apply(State& state, Seat seat, const Input& input);
void step(State& state);
bool deal(State& state, const Dealer& dealer);
void retire(State& state, Seat seat);
std::optional<Outcome> outcome(const State& state);
Tick quiet_until(const State& state);
std::uint64_t seat_hash(const State& state, Seat seat);
Stats stats(const State& state, Seat seat);
Marks marks(const State& state);
std::optional<std::string_view> broken(const State& state);
void encode(const State& state, std::string& view);
void decode(std::string_view view, State& state);

}  // namespace orbcade::blobs
