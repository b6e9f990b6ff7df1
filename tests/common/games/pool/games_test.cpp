// 9-ball, the clearance, balls off the table, hurrying and positions.
#include "common/core/error.hpp"
#include "common/games/pool/rules/position.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/pool/refereed.hpp"
#include "tests/common/games/pool/stress.hpp"

namespace orbcade::pool {
namespace {

Facts knocking_off(int first_hit, int ball) {
  Facts facts = facts_of(first_hit, {});
  facts.off_table = only(ball);
  return facts;
}

constexpr Call push{.safety = true};

}  // namespace

TEST_CASE("in 9-ball the lowest ball is hit first, any pot keeps the turn, and the 9 wins") {
  Refereed match("nine-ball");
  match.shoot(facts_of(1, {{5, 0}}));
  match.shoot(facts_of(1, {{7, 0}}));
  CHECK(match.state.turn == match.first);
  match.shoot(facts_of(2, {{2, 0}}));
  CHECK(match.state.report->cause == Cause::wrong_ball_first);
  CHECK((match.state.hand == Hand::anywhere && !has(match.state.table.balls, 2)));
  match.shoot(facts_of(1, {}, 0));
  CHECK(match.state.report->cause == Cause::no_rail);
  match.shoot(facts_of(1, {{9, 0}}));
  CHECK(match.racks(match.first) == 1);
}

TEST_CASE("a 9-ball break must pot or rail four balls, and the 9 on it wins") {
  Refereed match("nine-ball");
  SECTION("weak") {
    match.shoot(facts_of(1, {}, 0b1111));
    CHECK(match.state.report->cause == Cause::weak_break);
    CHECK((match.state.turn == match.second && match.state.hand == Hand::anywhere));
    CHECK(match.send(stroke_input({.call = push})) ==
          "only the shot after a legal break may be a push-out");
  }
  SECTION("golden") {
    match.shoot(facts_of(1, {{9, 2}}));
    CHECK(match.racks(match.first) == 1);
  }
}

TEST_CASE("the 9 is spotted after a foul, a push-out or a flight") {
  Refereed match("nine-ball");
  match.shoot(facts_of(1, {}));
  const int way = GENERATE(0, 1, 2);
  match.shoot(way == 0   ? facts_of(1, {{9, 0}, {0, 1}})
              : way == 1 ? knocking_off(1, 9)
                         : facts_of(1, {{9, 0}}),
              way == 2 ? push : Call{});
  CHECK(match.state.table.at[the_nine].y == nine_foot.foot_spot().y);
  CHECK(match.racks(match.first) + match.racks(match.second) == 0);
}

TEST_CASE("a push-out need hit nothing, and the opponent chooses who plays") {
  Refereed match("nine-ball");
  match.shoot(facts_of(1, {{3, 0}}));
  match.shoot(facts_of(cue_ball, {}, 0), push);
  REQUIRE(options(match.state) == Options{Option::play_on, Option::hand_back});
  CHECK(match.state.turn == match.second);
  const bool back = GENERATE(false, true);
  REQUIRE(match.choose(back ? Option::hand_back : Option::play_on) == "taken");
  CHECK(match.state.turn == (back ? match.first : match.second));
  CHECK((match.state.hand == Hand::none && !match.state.may_push));
}

TEST_CASE("three fouls in a row lose the rack, and a fair shot clears the count") {
  Refereed match("nine-ball");
  const auto visit = [&match](int first_hit) {
    match.shoot(facts_of(1, {}));
    match.shoot(facts_of(first_hit, {}));
  };
  for (const int first_hit : {2, 2, 1, 2, 2}) {
    visit(first_hit);
  }
  REQUIRE(match.racks(match.first) == 0);
  if (GENERATE(false, true)) {
    visit(2);
  } else {
    match.shoot(facts_of(1, {}));
    match.finish_phase();
  }
  CHECK(match.state.report->verdict == Verdict::third_foul);
  CHECK(match.racks(match.first) == 1);
  match.finish_phase();
  CHECK(match.state.fouls_in_a_row == std::array<std::uint8_t, 2>{});
}

TEST_CASE("a ball off the table is a foul and stays off; the 8 loses, but not on the break") {
  Refereed match(GENERATE("casual", "tournament"));
  match.shoot(knocking_off(1, 8));
  CHECK((match.state.report->verdict == Verdict::foul && has(match.state.table.balls, 8)));
  if (match.state.style == Style::tournament) {
    REQUIRE(options(match.state) == Options{Option::play_on, Option::take_in_hand});
    match.choose(Option::play_on);
  }
  match.shoot(knocking_off(1, 3));
  CHECK((match.state.hand == Hand::anywhere && !has(match.state.table.balls, 3)));
  match.shoot(knocking_off(1, cue_ball));
  CHECK(match.state.report->verdict == Verdict::scratch);
  match.shoot(knocking_off(1, 8));
  CHECK(match.racks(match.first) == 1);
}

TEST_CASE("a clearance scores its balls and its time, and a foul costs ten seconds") {
  Refereed match("clearance", {{"table", 7}});
  CHECK(match.state.table.bed().length == 1.981);
  match.shoot(facts_of(1, {{8, 0}, {2, 0}}));
  match.shoot(facts_of(1, {{1, 0}, {0, 0}}));
  CHECK(match.state.until == Tick{clearance_ticks - foul_cost_ticks});
  CHECK((has(match.state.table.balls, 1) && match.state.hand == Hand::anywhere));
  SECTION("cleared") {
    const int left = match.state.until - match.state.tick;
    Facts all = facts_of(1, {});
    for (const int ball : Each(match.state.table.balls & object_balls)) {
      all.pots.push_back({static_cast<std::uint8_t>(ball)});
    }
    match.shoot(all);
    CHECK(outcome(match.state) == Outcome{Seat{0}});
    CHECK(stats(match.state, Seat{0}).front().value == 1500 + left / 6);
  }
  SECTION("out of time") {
    match.finish_phase();
    CHECK(outcome(match.state) == Outcome{});
    CHECK(stats(match.state, Seat{0}).front().value == 200);
  }
}

TEST_CASE("the balls hurry only when both players ask, and until the turn passes") {
  Refereed match("casual");
  REQUIRE(match.send(stroke_input(stroke_of({0.3, 180}))) == "taken");
  const Tick until = match.state.until;
  CHECK_FALSE(apply(match.state, match.second, {action::hurry}));
  CHECK(match.state.until == until);
  CHECK(match.send({action::hurry}) == "taken");
  CHECK(number(match.state.until) == (number(until) + 3) / 4);
  match.finish_phase();
  CHECK(match.state.hurrying == 0);
}

TEST_CASE("a bot that is hurried plays the same shots in under a third of the time") {
  const auto visit = [](bool hurried) {
    const Setup setup = setup_of("casual");
    Selfplay match(game().modes[0], setup, expand_seed(2), std::array{4, 4});
    auto& state = const_cast<State&>(state_of<State>(match.world()));
    state.hurrying = hurried ? only(number(opponent(state.turn))) : 0;
    while (state.one_visit && !match.world().outcome()) {
      match.play_tick();
    }
    return state;
  };
  const State slow = visit(false);
  const State quick = visit(true);
  CHECK(quick.table == slow.table);
  CHECK(number(quick.tick) < number(slow.tick) / 3);
}

TEST_CASE("any table survives as a position, and opens in practice") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const stress::Scene scene = stress::scene(seed);
    for (const Table& table : {scene.table, simulate(scene.table, scene.cue).rest}) {
      Setup setup = setup_of("practice");
      setup.level = position_text(table);
      CAPTURE(setup.level);
      const State state = start(setup);
      REQUIRE_FALSE(broken(state));
      REQUIRE(position_text(state.table) == setup.level);
      REQUIRE((state.table.feet == table.feet && state.table.balls == (table.balls | 1)));
      for (const int ball : Each(table.balls)) {
        REQUIRE(length(state.table.at[ball] - table.at[ball]) < 1e-5);
      }
    }
  }
}

TEST_CASE("a position that cannot be read says why") {
  CHECK(parse_position(" 9B0X63500Y63500Z\r\n").at[0] == nine_foot.head_spot());
  const auto refuses = [](std::string_view text, const char* words) {
    CHECK_THROWS_WITH(parse_position(text), ContainsSubstring(words));
  };
  refuses("", "cut off");
  refuses("9b0x63500y635", "cut off");
  refuses("z", "from character 1");
  refuses("9b0x63500z", "from character 10");
  refuses("9b0x99999999999y1z", "from character 4");
  refuses("6z", "not 6");
  refuses("9z", "no cue ball");
  refuses("9b16x63500y63500z", "number 16");
  refuses("7b0x200000y50000z", "ball 0 off the cloth");
  refuses("9b0x63500y63500b1x63600y63500z", "ball 1 off the cloth, or on another");
  Setup match = setup_of("casual");
  match.level = "9b0x63500y63500z";
  CHECK_THROWS_AS(start(match), BadInput);
}

}  // namespace orbcade::pool
