// A match that a test sets out and plays by hand.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/games/blobs/game.hpp"
#include "common/games/blobs/rules/match.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::blobs {

using Rows = std::vector<std::string>;
using Settings = decltype(Setup::settings);

inline Field field_of(std::initializer_list<std::string_view> lines) {
  return parse_field(lines);
}

inline Setup setup_for(const std::string& mode, const Settings& settings = {}, int seats = 0,
                       int version = 0) {
  Setup setup{.game = "blobs",
              .mode = mode,
              .rules_version = version,
              .seats = seats,
              .settings = settings};
  setup.delay = version == 1 ? version_1_delay_ticks : default_delay_ticks;
  const Game* const games[] = {&game()};
  complete_setup(games, setup);
  return setup;
}

class Table {
 public:
  explicit Table(const std::string& mode, const Settings& settings = {}, int seats = 0,
                 int version = 0)
      : state(start(setup_for(mode, settings, seats, version))) {
    deal(state, dealer_);
  }

  Board& board(int seat = 0) { return state.boards[seat]; }
  Piece& piece() { return board().piece; }

  // Keeps a board from playing, so that it only receives.
  void freeze(int seat) { board(seat).duration = max_match_ticks; }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      step(state);
      deal(state, dealer_);
      if (const auto fault = broken(state)) {
        FAIL(*fault);
      }
    }
  }
  // Returns the ticks that it took.
  int run_until(auto done) {
    int ticks = 0;
    for (; !done(); ++ticks) {
      if (ticks > 20'000) {
        FAIL("it never happened");
      }
      run(1);
    }
    return ticks;
  }
  int run_to(Phase phase, int seat = 0) {
    return run_until([&] { return board(seat).phase == phase; });
  }

  Refusal send(const Input& input, int seat = 0) { return apply(state, seat_at(seat), input); }
  void tap(Key key, int seat = 0) {
    send(pressing(key), seat);
    if (key <= Key::down) {
      send(releasing(key), seat);
    }
  }
  void tap_and_step(Key key) {
    tap(key);
    run(1);
  }

  // Waits for the next pair, and makes it this one.
  void take(std::string_view pair, int seat = 0) {
    run_to(Phase::steering, seat);
    board(seat).piece.pair = {*cell_named(pair[0]), *cell_named(pair[1])};
  }
  void drop(int seat = 0) {
    send(pressing(Key::down), seat);
    run_to(Phase::landing, seat);
    send(releasing(Key::down), seat);
  }
  // Lands a pair at once, with no points for dropping it.
  void land(std::string_view pair, Placement where, int seat = 0) {
    take(pair, seat);
    Piece& held = board(seat).piece;
    held.column = where.column;
    held.facing = where.facing;
    held.height = resting_height(held, board(seat).field);
    drop(seat);
  }
  // The same, and waits for all that follows.
  void play(std::string_view pair, Placement where, int seat = 0) {
    land(pair, where, seat);
    run_until([&] { return board(seat).phase == Phase::entering || board(seat).out_at != never; });
  }

  State state;

 private:
  Dealer dealer_{expand_seed(1)};
};

// "RR" upright in column 0 makes 360 points of the first, and 1000 of the second.
inline Field two_chain() {
  return field_of({".B....", ".RB...", ".RBB.Y"});
}
inline Field three_chain() {
  return field_of({".BG...", ".RBG..", ".RBG..", "YYBG.."});
}

}  // namespace orbcade::blobs
