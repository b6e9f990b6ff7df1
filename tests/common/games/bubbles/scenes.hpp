// Boards and matches written out in a line or two, for the bubble shooter's tests.
#pragma once

#include <string>
#include <vector>

#include "common/games/bubbles/game.hpp"
#include "common/games/bubbles/rules/match.hpp"

namespace orbcade::bubbles {

using Rows = std::vector<std::string>;

// A symbol a cell, as in `sim bubbles`; rows may stop short.
inline Board board_of(const Rows& rows, Board board = {}) {
  board.rows = {};
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      board.set({row, column}, bubble_from_symbol(rows[row][column]).value());
    }
  }
  return board;
}

// A match that has been run through its countdown.
struct Table {
  explicit Table(Setup setup, std::uint64_t seed = 1) : dealer(expand_seed(seed)) {
    setup.game = "bubbles";
    complete_setup(std::array{&game()}, setup);
    state = start(setup);
    deal(state, dealer);
    run(countdown_ticks);
  }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      step(state);
      deal(state, dealer);
    }
  }
  Player& player(int seat = 0) { return state.players[seat]; }
  void arrange(int seat, const Rows& rows, Bubble loaded) {
    player(seat).board = board_of(rows, player(seat).board);
    player(seat).queue.fill({loaded});
  }
  Refusal launch(int seat, int angle) { return apply(state, seat_at(seat), {kind::fire, {angle}}); }
  // Waits for the launcher, fires, and runs until the shot has landed.
  void shoot(int seat, int angle) {
    while (player(seat).phase == Phase::reloading) {
      run(1);
    }
    launch(seat, angle);
    while (player(seat).phase == Phase::flying) {
      run(1);
    }
  }

  Dealer dealer;
  State state;
};

}  // namespace orbcade::bubbles
