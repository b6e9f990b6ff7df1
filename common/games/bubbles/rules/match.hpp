// The rules of a whole match: inputs, rounds and attacks. sim/rules.hpp explains each function.
#pragma once

#include "common/core/dealer.hpp"
#include "common/games/bubbles/rules/state.hpp"
#include "common/sim/input.hpp"
#include "common/sim/outcome.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::bubbles {

namespace kind {
inline constexpr std::uint8_t fire = input_kind::first_of_game;  // values[0] is the angle
inline constexpr std::uint8_t swap = fire + 1;
inline constexpr std::uint8_t aim = fire + 2;  // a gesture; values[0] is the angle
}  // namespace kind

// Throws BadInput for a bad level.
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

bool can_fire(const State& state, Seat seat);
// 3 within par, 2 within half as much again, else 1.
int stars_for(int shots, int par);
// 0 unless it is a puzzle that has been cleared.
int stars(const State& state);

}  // namespace orbcade::bubbles
