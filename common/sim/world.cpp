#include "common/sim/world.hpp"

#include "common/sim/game.hpp"

namespace orbcade {

World::World(const Mode& mode, const Setup& setup, const Standing& standing)
    : mode_(&mode), seats_(setup.seats), last_tick_(Tick{setup.max_ticks}), standing_(standing) {}

Refusal World::apply(Seat seat, const Input& input) {
  if (number(seat) >= seats_) {
    return "there is no such seat";
  }
  const InputSpec* spec = find_input(mode_->inputs, input.kind);
  if (spec == nullptr || spec->gesture) {
    return "this mode has no such input";
  }
  if (const Refusal refusal = check_ranges(*spec, input)) {
    return refusal;
  }
  if (outcome()) {
    return "the match is over";
  }
  if (input.kind == input_kind::halt) {
    standing_.stopped = static_cast<Reason>(input.values[0]);
    return std::nullopt;
  }
  if (input.kind == input_kind::delay) {
    return change_delay(seat, input.values[0]);
  }
  if (retired(seat)) {
    return "this seat has left the match";
  }
  switch (input.kind) {
    case input_kind::resign:
      forfeit(seat, Reason::resigned);
      return std::nullopt;
    case input_kind::time_out:
      forfeit(seat, Reason::timeout);
      return std::nullopt;
    case input_kind::drop:
    case input_kind::rejoin:
      return std::nullopt;
    default:
      return apply_rules(seat, input);
  }
}

Refusal World::change_delay(Seat seat, int ticks) {
  const FittedDelay* delay = fitted_delay(seat);
  if (delay == nullptr || delay->is_changing()) {
    return "the delay cannot be changed now";
  }
  // Boards have been predicted as far as their delay allows, so theirs can only grow.
  const bool boards = mode_->pacing == Pacing::boards;
  if (boards ? ticks <= delay->ticks : ticks > max_click_delay_ticks) {
    return "a value of the input is out of range";
  }
  set_fitted_delay(seat,
                   {delay->ticks, ticks, tick() + (boards ? delay->ticks : default_delay_ticks)});
  return std::nullopt;
}

// Of the seats, or of the teams.
FixedList<Seat, max_seats> World::sides_left() const {
  FixedList<Seat, max_seats> left;
  for (int place = 0; place < (mode_->teams ? 2 : seats_); ++place) {
    if (const Seat seat = seat_at(place);
        !retired(seat) || (mode_->teams && !retired(partner_of(seat)))) {
      left.push_back(seat);
    }
  }
  return left;
}

void World::forfeit(Seat seat, Reason reason) {
  standing_.retired |= 1U << number(seat);
  if (sides_left().size() <= 1) {
    standing_.stopped = reason;
  } else {
    retire(seat);
  }
}

std::optional<Outcome> World::outcome() const {
  std::optional<Outcome> ending;
  if (standing_.stopped) {
    const auto left = sides_left();
    ending = {seats_ > 1 && left.size() == 1 ? std::optional(left.front()) : std::nullopt,
              *standing_.stopped};
  } else if (ending = rules_outcome(); !ending && tick() >= last_tick_) {
    ending = {std::nullopt, Reason::limit};
  }
  if (ending) {
    ending->teams = mode_->teams && ending->winner;
  }
  return ending;
}

std::uint64_t World::hash() const {
  return hash_of(rules_hash(), standing_);
}

}  // namespace orbcade
