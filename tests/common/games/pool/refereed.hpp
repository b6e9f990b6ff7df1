// A match in which a test says what each shot did.
#pragma once

#include "common/games/pool/game.hpp"
#include "common/games/pool/rules/state.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::pool {

inline Setup setup_of(const std::string& mode, decltype(Setup::settings) settings = {}) {
  Setup setup{.game = "pool", .mode = mode, .settings = std::move(settings)};
  const Game* const games[] = {&game()};
  complete_setup(games, setup);
  return setup;
}

inline Facts facts_of(int first_hit, std::initializer_list<Pot> pots,
                      BallSet railed = solid_balls) {
  return {.first_hit = static_cast<std::uint8_t>(first_hit), .pots = pots, .railed = railed};
}

struct Refereed {
  explicit Refereed(const std::string& mode, decltype(Setup::settings) settings = {})
      : state(start(setup_of(mode, std::move(settings)))) {
    deal(state, dealer);
    first = state.turn;
    second = opponent(first);
  }

  void finish_phase() {
    for (const Tick until = state.until; state.tick < until;) {
      step(state);
      deal(state, dealer);
    }
    REQUIRE(broken(state).value_or("sound") == "sound");
  }
  void shoot(const Facts& facts) { shoot(facts, {.safety = state.style == Style::tournament}); }
  void shoot(const Facts& facts, Call call) {
    REQUIRE(send(stroke_input({.call = call})) == "taken");
    state.played->facts = facts;
    for (const int ball : Each(facts.gone())) {
      state.table.remove(ball);
    }
    finish_phase();
  }
  std::string_view send(const Input& input) {
    const Refusal refusal = apply(state, state.striker(), input);
    deal(state, dealer);
    return refusal.value_or("taken");
  }
  std::string_view choose(Option option) {
    return send({action::choose, {static_cast<int>(option)}});
  }
  // Breaks, and pots the solids.
  void reach_the_eight() {
    shoot(facts_of(1, {{1, 0}}));
    shoot(facts_of(2, {{2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}}), {2, 0});
  }
  Group group(Seat seat) const { return state.players[index(seat)].group; }
  int racks(Seat seat) const { return state.players[index(seat)].racks; }

  Dealer dealer{expand_seed(5)};
  State state;
  Seat first{};
  Seat second{};
};

using Options = FixedList<Option, 4>;

}  // namespace orbcade::pool
