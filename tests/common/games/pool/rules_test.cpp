#include "common/games/pool/game.hpp"
#include "common/games/pool/rules/drills.hpp"
#include "common/games/pool/rules/state.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/pool/refereed.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/conformance.hpp"

namespace orbcade::pool {

TEST_CASE("pool conforms") {
  testing::check_conformance(game());
}

TEST_CASE("one solid and three stripes on the break leave the table open") {
  Refereed match(GENERATE("casual", "tournament"));
  match.shoot(facts_of(1, {{1, 0}, {9, 1}, {10, 2}, {11, 3}}));
  CHECK(match.state.turn == match.first);
  CHECK(match.group(match.first) == Group::open);
}

TEST_CASE("the first ball down after the break sets the groups, unless it is a foul") {
  Refereed match("casual");
  match.shoot(facts_of(1, {}));
  match.shoot(facts_of(8, {{2, 0}}));
  CHECK(match.state.report->cause == Cause::wrong_ball_first);
  CHECK(match.state.hand == Hand::anywhere);
  CHECK(match.group(match.first) == Group::open);
  match.shoot(facts_of(1, {{9, 0}, {1, 1}}));
  CHECK(match.group(match.first) == Group::stripes);
  CHECK(match.group(match.second) == Group::solids);
  CHECK(match.state.hand == Hand::none);
  match.shoot(facts_of(10, {{3, 0}}));
  CHECK(match.state.report->cause == Cause::only_theirs);
  CHECK(match.state.turn == match.second);
}

TEST_CASE("on the eight, a scratch gives ball in hand, and loses if the eight drops too") {
  Refereed match(GENERATE("casual", "tournament"));
  match.reach_the_eight();
  Refereed both = match;
  match.shoot(facts_of(8, {{0, 0}}), {8, 1});
  CHECK(match.state.report->verdict == Verdict::scratch);
  CHECK(match.state.turn == match.second);
  CHECK(match.state.hand == Hand::anywhere);
  both.shoot(facts_of(8, {{8, 1}, {0, 0}}), {8, 1});
  CHECK(both.state.report->verdict == Verdict::scratch_on_eight);
  CHECK(both.racks(both.second) == 1);
}

TEST_CASE("the eight on the same stroke as the last of the group loses") {
  const Situation last_ball{Style::casual, Group::solids, static_cast<BallSet>(only(7) | only(8))};
  CHECK(judge(last_ball, {}, facts_of(7, {{7, 0}, {8, 1}})).verdict == Verdict::premature_eight);
}

TEST_CASE("a cue ball placed after a scratch at speed stands still") {
  Refereed match("casual");
  REQUIRE(match.send(place_input(0, {0.4, 0.4})) == "taken");
  REQUIRE(match.send(stroke_input(stroke_of({8, 225, 0, 0.4}))) == "taken");
  match.finish_phase();
  REQUIRE(match.state.report->verdict == Verdict::scratch);
  REQUIRE(match.send(place_input(0, {1, 1})) == "taken");
  REQUIRE(match.send(stroke_input(stroke_of({0.1, 0}))) == "taken");
  CHECK(match.state.table.at[0].y == 1);
  CHECK(match.state.table.at[0].x == Approx(1.062).margin(0.005));
}

TEST_CASE("a move that cannot be made is refused in plain words") {
  Refereed match("tournament");
  CHECK(apply(match.state, match.second, stroke_input({})) == "it is not your turn");
  CHECK(match.send(place_input(0, {0.7, 0.5})) == "the cue ball must be behind the head string");
  CHECK(match.send(place_input(0, {0.01, 0.5})) == "the ball must be on the cloth");
  CHECK(match.send(place_input(3, {0.5, 0.5})) == "only the cue ball may be moved");
  CHECK(match.send(stroke_input({.side = 400, .height = 400})).starts_with("the tip is too far"));
  match.shoot(facts_of(1, {{1, 0}}));
  CHECK(match.send(place_input(0, {0.5, 0.5})) == "you do not have ball in hand");
  CHECK(match.send(stroke_input({})) == "call a ball and a pocket first, or call a safety");
  CHECK(match.send(stroke_input({.call = {8, 0}})) == "the called ball is not one of your targets");
  match.shoot(facts_of(0, {}));
  CHECK(match.send(place_input(0, nine_foot.foot_spot())) == "another ball is in the way");
}

TEST_CASE("in a tournament only the called ball in the called pocket keeps the turn") {
  Refereed match("tournament");
  match.shoot(facts_of(1, {{1, 0}}));
  match.shoot(facts_of(2, {{2, 1}}), {2, 0});
  CHECK(match.state.report->cause == Cause::missed_call);
  CHECK(match.group(match.first) == Group::open);
  match.shoot(facts_of(3, {{3, 1}, {9, 2}}), {9, 2});
  CHECK(match.group(match.second) == Group::stripes);
  match.shoot(facts_of(10, {{10, 1}}), {10, 1, true});
  CHECK(match.state.report->cause == Cause::safety);
  CHECK(match.state.turn == match.first);
  CHECK(match.state.hand == Hand::none);
}

TEST_CASE("the eight in an uncalled pocket loses a tournament rack") {
  Refereed match("tournament");
  match.reach_the_eight();
  match.shoot(facts_of(8, {{8, 2}}), {8, 1});
  CHECK(match.state.report->verdict == Verdict::foul_on_eight);
  CHECK(match.state.report->cause == Cause::wrong_pocket);
  CHECK(match.racks(match.second) == 1);
}

TEST_CASE("a tournament needs a rail after contact, and a frozen ball's own rail does not count") {
  Table table;
  table.put(0, {0.7, 0.2});
  table.put(1, {0.7, ball_radius});
  const Facts facts = simulate(table, {0.25, 270}).facts;
  REQUIRE(facts.first_hit == 1);
  CHECK(judge({Style::tournament, Group::solids, table.balls}, {1, 0}, facts).cause ==
        Cause::no_rail);
  CHECK(judge({Style::casual, Group::solids, table.balls}, {}, facts).verdict ==
        Verdict::next_player);
}

TEST_CASE("a weak break gives the opponent three options") {
  Refereed match("tournament");
  match.shoot(facts_of(1, {}, 0b1111));
  REQUIRE(match.state.turn == match.second);
  CHECK(options(match.state) ==
        Options{Option::play_on, Option::break_again, Option::make_them_break});
  CHECK(match.send(stroke_input({})) == "first choose how play goes on");
  CHECK(match.choose(Option::take_in_hand) == "that choice is not on offer");
  const Option option = GENERATE(Option::play_on, Option::break_again, Option::make_them_break);
  REQUIRE(match.choose(option) == "taken");
  CHECK(match.state.phase == Phase::aiming);
  CHECK(match.state.breaking == (option != Option::play_on));
  CHECK(match.state.turn == (option == Option::make_them_break ? match.first : match.second));
}

TEST_CASE("the eight on the break is spotted, and neither wins nor loses") {
  Refereed casual("casual");
  casual.shoot(facts_of(1, {{8, 0}}));
  CHECK(casual.state.phase == Phase::aiming);
  CHECK(casual.state.turn == casual.first);
  CHECK(casual.state.table.at[8].y == nine_foot.foot_spot().y);
  CHECK(casual.state.table.at[8].x >= nine_foot.foot_spot().x);

  Refereed clean("tournament");
  clean.shoot(facts_of(1, {{8, 0}}));
  CHECK(clean.state.turn == clean.first);
  CHECK(options(clean.state) == Options{Option::play_on, Option::break_again});

  Refereed fouled("tournament");
  fouled.shoot(facts_of(1, {{8, 0}, {0, 1}}));
  CHECK(fouled.state.turn == fouled.second);
  CHECK(options(fouled.state) == Options{Option::take_in_hand, Option::break_again});
}

TEST_CASE("after a scratch on a tournament break, the cue ball must leave the kitchen") {
  Refereed match("tournament");
  match.shoot(facts_of(1, {{0, 0}}));
  REQUIRE(match.state.hand == Hand::kitchen);
  match.shoot(facts_of(1, {{1, 0}}), {1, 0});
  CHECK(match.state.report->cause == Cause::stayed_in_kitchen);
}

TEST_CASE("breaks alternate until someone has won the race") {
  Refereed match("tournament", {{"racks", 2}});
  for (const Seat breaker : {match.first, match.second, match.first}) {
    REQUIRE_FALSE(outcome(match.state));
    REQUIRE(match.state.turn == breaker);
    match.reach_the_eight();
    match.shoot(facts_of(8, {{8, 1}}), {8, 1});
    match.finish_phase();
  }
  CHECK(outcome(match.state) == Outcome{match.first});
  CHECK(match.state.players[index(match.first)].run_outs == 2);
}

TEST_CASE("the clock can be extended once, running out is a foul, and three in a row lose") {
  Refereed match("tournament", {{"clock", 1}});
  match.shoot(facts_of(1, {{1, 0}}));
  const Tick asked = match.state.tick;
  CHECK(match.send({action::extend}) == "taken");
  CHECK(match.send({action::extend}) == "you have had your extension in this rack");
  match.finish_phase();
  CHECK(match.state.tick - asked == 60 * ticks_per_second);
  CHECK(match.state.report->cause == Cause::out_of_time);
  CHECK(match.state.hand == Hand::anywhere);
  for (int lapse = 0; lapse < 4; ++lapse) {
    match.finish_phase();
  }
  CHECK(outcome(match.state) == Outcome{match.second, Reason::timeout});
}

TEST_CASE("a stalemate is racked again for the same breaker") {
  Refereed match("tournament");
  for (int shot = 0; shot < dry_shots_to_stalemate; ++shot) {
    match.shoot(facts_of(1, {}));
  }
  CHECK(match.state.report->cause == Cause::stalemate);
  CHECK(match.state.breaking);
  CHECK(match.state.turn == match.first);
}

TEST_CASE("practice moves any ball, undoes and retries") {
  Refereed practice("practice");
  const Table rack = practice.state.table;
  CHECK(practice.send({action::undo}) == "there is nothing to undo");
  CHECK(practice.send({action::retry}) == "there is no shot to retry");
  REQUIRE(practice.send(place_input(5, {1, 1})) == "taken");
  const Table arranged = practice.state.table;
  REQUIRE(practice.send(stroke_input(stroke_of({5, 0}))) == "taken");
  practice.finish_phase();
  REQUIRE(practice.send({action::lift, {5}}) == "taken");
  CHECK_FALSE(has(practice.state.table.balls, 5));
  REQUIRE(practice.send({action::retry}) == "taken");
  CHECK(practice.state.table == arranged);
  REQUIRE(practice.send({action::undo}) == "taken");
  CHECK(practice.state.table == rack);
}

TEST_CASE("a failed drill is set up again, and a passed one leads to the next") {
  Refereed practice("practice", {{"drill", 3}});
  REQUIRE(practice.send(stroke_input(stroke_of({0.8, 90, 0, -0.1}))) == "taken");
  practice.finish_phase();
  CHECK(practice.state.report->cause == Cause::drill_out_of_position);
  practice.finish_phase();
  REQUIRE(practice.state.table == layout_of(drill_numbered(3)));
  REQUIRE(practice.send(stroke_input(stroke_of({2, 90, 0, -0.12}))) == "taken");
  practice.finish_phase();
  CHECK(practice.state.report->verdict == Verdict::win);
  practice.finish_phase();
  CHECK(practice.state.drill == 4);
}

TEST_CASE("the spin that a drill's lesson names passes it far more often than the opposite") {
  const auto passes = [](int number, Vec2 tip, double elevation) {
    const Drill& drill = drill_numbered(number);
    const Table table = layout_of(drill);
    const double dead_on = degrees_of(drill.balls[1] - drill.balls[0]);
    int passed = 0;
    for (double speed = 0.5; speed < 3; speed += 0.1) {
      for (double aim = dead_on - 8; aim < dead_on + (elevation > 0 ? 24 : 8); aim += 0.1) {
        const Shot shot = simulate(table, {speed, aim, tip.x, tip.y, elevation});
        passed += judge_drill(drill, shot.facts, shot.rest).verdict == Verdict::win ? 1 : 0;
      }
    }
    return passed;
  };
  constexpr Vec2 high{0, 0.35};
  constexpr Vec2 low{0, -0.35};
  constexpr Vec2 right{0.35, 0};
  for (const auto& [drill, tip] : std::initializer_list<std::pair<int, Vec2>>{
           {3, low}, {4, low}, {5, high}, {6, low}, {8, high}, {9, right}}) {
    CAPTURE(drill);
    CHECK(passes(drill, tip, 0) > 2 * passes(drill, tip * -1, 0));
  }
  CHECK(passes(12, right + low, 38) > 2 * passes(12, right + low, 0));
}

TEST_CASE("every drill can be passed") {
  Setup setup = setup_of("practice");
  setup.max_ticks = 10 * 60 * ticks_per_second;
  Selfplay session(find_mode(game(), "practice"), setup, expand_seed(1), std::array{5});
  const Outcome ending = session.play_to_end();
  CAPTURE(state_of<State>(session.world()).drill);
  CHECK(ending == Outcome{Seat{0}});
}

TEST_CASE("a bot whose thought never finishes still plays before its clock runs out") {
  Selfplay match(find_mode(game(), "casual"), setup_of("casual", {{"clock", 0}}), expand_seed(1),
                 std::array{5, 5}, [](const std::function<void()>& /*job*/) {});
  const State& state = state_of<State>(match.world());
  while (!state.played && !state.report) {
    match.play_tick();
  }
  CHECK(state.played.has_value());
}

TEST_CASE("a strong bot beats a weak one in both match modes, and its moves are all taken") {
  const Setup setup = setup_of(GENERATE("casual", "tournament"), {{"racks", 3}});
  Selfplay match(find_mode(game(), setup.mode), setup, expand_seed(2), std::array{1, 4});
  while (!match.world().outcome()) {
    match.play_tick();
    const State& state = state_of<State>(match.world());
    if (state.phase == Phase::aiming && state.until - state.tick < state.clock_ticks - 120) {
      FAIL("a bot is stuck at tick " << number(state.tick));
    }
  }
  CHECK(match.world().outcome() == Outcome{Seat{1}});
}

TEST_CASE("in doubles partners shoot in turn, and one who is left plays on alone") {
  Refereed match("doubles");
  std::vector<Seat> strikers;
  const auto shoot = [&](const Facts& facts) {
    strikers.push_back(match.state.striker());
    CHECK(apply(match.state, partner_of(strikers.back()), stroke_input({})));
    match.shoot(facts);
  };
  shoot(facts_of(1, {{1, 0}}));
  shoot(facts_of(2, {{2, 0}}));
  shoot(facts_of(3, {}));
  shoot(facts_of(9, {}));
  shoot(facts_of(3, {}));
  retire(match.state, partner_of(match.second));
  shoot(facts_of(9, {{9, 0}}));
  shoot(facts_of(10, {}));
  const Seat one = match.first;
  const Seat other = match.second;
  CHECK(strikers == std::vector{one, partner_of(one), one, other, partner_of(one), other, other});
}

}  // namespace orbcade::pool
