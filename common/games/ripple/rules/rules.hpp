// The rules of `versus` and `levels`, as common/sim/rules.hpp asks for them.
#pragma once

#include <string>

#include "common/core/dealer.hpp"
#include "common/games/ripple/rules/state.hpp"
#include "common/sim/outcome.hpp"
#include "common/sim/setup.hpp"

namespace orbcade::ripple {

State start_versus(const Setup& setup);
State start_levels(const Setup& setup);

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

// Why the seat cannot click now.
Refusal check_click(const State& state, Seat seat);

// The score with the round in play counted in.
int running_score(const State& state, Seat seat);

}  // namespace orbcade::ripple
