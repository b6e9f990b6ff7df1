#include "common/games/blobs/rules/garbage.hpp"

#include <algorithm>
#include <utility>

#include "common/core/random.hpp"

namespace orbcade::blobs {
namespace {

constexpr int max_margin_steps = 14;

void cancel_out(int& one, int& other) {
  const int both = std::min(one, other);
  one -= both;
  other -= both;
}

void launch(State& state, Seat seat, int amount, bool ends_chain) {
  const Tick sent = state.options.version > 1 ? state.firings[index(seat)].locked : state.tick;
  // Links are so far apart that the list can fill only in a forged view.
  if (auto& flying = state.boards[index(seat)].garbage.flying; !flying.full()) {
    flying.push_back({sent, amount, ends_chain});
  }
}

// The garbage that would fall first is offset first, so that seat order decides nothing. Version 1
// goes by seat.
std::array<int, max_seats> senders_in_order(const State& state) {
  std::array<int, max_seats> senders{0, 1, 2, 3};
  if (state.options.version > 1) {
    std::ranges::sort(senders, {},
                      [&](int seat) { return std::pair(state.firings[seat].ends, seat); });
  }
  return senders;
}

void add_to_tray(int& pile, int amount) {
  pile = std::min(pile + amount, max_garbage_in_tray);
}

// `own` is what the board itself sent on the same tick as the attack, and so has just landed too.
void receive(Board& board, int sender, Attack attack, int& own) {
  Garbage& garbage = board.garbage;
  const int full_amount = attack.amount;
  cancel_out(attack.amount, own);
  for (Attack& crossing : garbage.flying) {
    cancel_out(attack.amount, crossing.amount);
  }
  board.record.offset += full_amount - attack.amount;
  add_to_tray(garbage.waiting[sender], attack.amount);
  if (attack.ends_chain) {
    add_to_tray(garbage.ready, std::exchange(garbage.waiting[sender], 0));
  }
}

}  // namespace

int target_points_after(int start, int overtime) {
  if (overtime < 0) {
    return start;
  }
  const int steps = std::min(overtime / margin_step_ticks + 1, max_margin_steps);
  return std::max((steps % 2 == 1 ? start * 3 / 4 : start) >> (steps / 2), 1);
}

int target_points(const State& state, Seat seat) {
  const int start =
      standard_target_points + target_points_per_handicap * state.options.handicaps[index(seat)];
  const bool has_margin = state.options.margin_ticks > 0 && state.stage == Stage::playing;
  return has_margin ? target_points_after(start, state.stage_age - state.options.margin_ticks)
                    : start;
}

void attack_with(State& state, Seat seat, int points) {
  Board& board = state.boards[index(seat)];
  Garbage& garbage = board.garbage;
  const int target = target_points(state, seat);
  const int credit = points + garbage.leftover + std::exchange(garbage.drop_points, 0);
  int amount = credit / target;
  garbage.leftover = credit % target;
  if (std::exchange(garbage.all_clear, false)) {
    amount += all_clear_garbage;
    board.record.score += all_clear_points;
  }

  const int full_amount = amount;
  cancel_out(amount, garbage.ready);
  for (const int sender : senders_in_order(state)) {
    cancel_out(amount, garbage.waiting[sender]);
  }
  board.record.offset += full_amount - amount;
  board.record.sent += amount;
  state.firings[index(seat)].link_sent = amount;
  launch(state, seat, amount, false);
}

void announce_chain_end(State& state, Seat seat) {
  launch(state, seat, 0, true);
}

void land_attacks(State& state) {
  const Tick sent_by = state.tick - state.delay.ticks;
  std::array<Attack, max_seats> landed{};
  bool any_landed = false;
  for (int seat = 0; seat < state.options.seats; ++seat) {
    auto& flying = state.boards[seat].garbage.flying;
    while (!flying.empty() && flying.front().sent <= sent_by) {
      landed[seat].amount += flying.front().amount;
      landed[seat].ends_chain |= flying.front().ends_chain;
      flying.erase(0);
      any_landed = true;
    }
  }
  // Boards that are out receive too: otherwise a loss would change attacks already on their way.
  for (int seat = 0; any_landed && seat < state.options.seats; ++seat) {
    int own = landed[seat].amount;
    for (const int sender : senders_in_order(state)) {
      if (state.options.are_rivals(sender, seat)) {
        receive(state.boards[seat], sender, landed[sender], own);
      }
    }
  }
}

Bits drop_garbage(Board& board) {
  auto& scatters = board.supply.scatters;
  if (board.garbage.ready == 0 || scatters.empty()) {
    return {};
  }
  const int amount = std::min(board.garbage.ready, max_garbage_per_fall);
  board.garbage.ready -= amount;
  std::array<int, columns> order{0, 1, 2, 3, 4, 5};
  Random(scatters.front()).shuffle(order);
  scatters.erase(0);

  const Bits before = board.field.occupied();
  for (int cell = 0; cell < amount; ++cell) {
    board.field.stack(order[cell % columns], Cell::garbage);
  }
  return board.field.occupied().without(before);
}

}  // namespace orbcade::blobs
