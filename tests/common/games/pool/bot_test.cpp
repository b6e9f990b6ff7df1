#include "common/core/fields.hpp"
#include "common/games/pool/bot/planner.hpp"
#include "tests/common/games/pool/stress.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::pool {
namespace {

// The first seat is on solids, and at the table.
State position(std::initializer_list<std::pair<int, Vec2>> balls, Hand hand = Hand::none) {
  State state{.style = Style::tournament, .phase = Phase::aiming, .hand = hand};
  state.players = {Player{Group::solids}, Player{Group::stripes}};
  for (const auto& [ball, place] : balls) {
    state.table.put(ball, place);
  }
  return state;
}

struct Attempt {
  Plan plan;
  Shot shot;
  Ruling ruling;
};

Attempt best_attempt(const State& state) {
  Random random(1);
  const Plan plan = plan_shot(state, skills.back(), random);
  Table table = state.table;
  table.at[cue_ball] = plan.place;
  const Shot shot = simulate(table, plan.cue);
  return {plan, shot, judge(situation_of(state), plan.call, shot.facts)};
}

}  // namespace

TEST_CASE("a bot pots and leaves itself a shot at the eight, a table's length away") {
  const Attempt attempt =
      best_attempt(position({{0, {1.8, 0.6}}, {1, {2.3, 1.05}}, {8, {0.5, 0.1}}}));
  CHECK(attempt.ruling.verdict == Verdict::go_again);
  CHECK(attempt.plan.call == Call{1, 3});
  CHECK(chances(attempt.shot.rest, only(8), false, 0.1).front().odds > 0.85);
}

TEST_CASE("a bot with ball in hand moves it to the shot") {
  const State state =
      position({{0, nine_foot.head_spot()}, {1, {2.2, 0.3}}, {8, {2, 1}}}, Hand::anywhere);
  const Attempt attempt = best_attempt(state);
  CHECK_FALSE(check_place(state, cue_ball, attempt.plan.place));
  CHECK(length(attempt.plan.place - state.table.at[1]) < 0.6);
  CHECK(attempt.ruling.verdict == Verdict::go_again);
}

TEST_CASE("a snookered bot kicks") {
  const Attempt attempt = best_attempt(position({{0, {0.8, 0.6}},
                                                 {9, {0.86, 0.6}},
                                                 {10, {0.85, 0.65}},
                                                 {11, {0.85, 0.55}},
                                                 {1, {2, 0.6}},
                                                 {8, {0.3, 1}}}));
  CHECK(attempt.shot.facts.kicked);
  CHECK_FALSE(is_foul(attempt.ruling.verdict));
}

TEST_CASE("a bot banks the eight when it has no direct pot") {
  const Attempt attempt = best_attempt(
      position({{0, {0.7, 0.8}}, {8, {0.8, 1.15}}, {9, {2.45, 1.18}}, {10, {0.09, 1.18}}}));
  CHECK(attempt.ruling.verdict == Verdict::win);
  CHECK(has(attempt.shot.facts.banked, 8));
}

TEST_CASE("a bot with no pot plays safe, and leaves the opponent no good shot") {
  const Attempt attempt = best_attempt(position({{0, {0.4, 0.635}},
                                                 {1, {nine_foot.length - ball_radius, 0.635}},
                                                 {8, {1.9, 1}},
                                                 {9, {0.9, 0.3}}}));
  CHECK(attempt.plan.call.safety);
  CHECK_FALSE(is_foul(attempt.ruling.verdict));
  const Situation theirs{Style::tournament, Group::stripes, attempt.shot.rest.balls};
  CHECK(prospects(attempt.shot.rest, theirs, false, 0.2) < 0.4);
}

TEST_CASE("rules version 1 plays these shots to the same bits everywhere") {
  CHECK(stress::signature(1) == 0x269e8bb87b1fffcf);
}

TEST_CASE("version 2 plays these shots, jumps and clusters among them, to the same bits") {
  CHECK(stress::signature(2) == 0x9874a8128463492a);
}

TEST_CASE("a bot that is hooked after the break pushes out") {
  State state = position({{0, {0.03, 0.635}},
                          {1, {2.5, 0.635}},
                          {2, {0.03, 0.693}},
                          {3, {0.03, 0.577}},
                          {4, {0.08, 0.665}},
                          {9, {0.08, 0.605}}});
  state.style = Style::nine_ball;
  state.may_push = true;
  CHECK(best_attempt(state).ruling.cause == Cause::push_out);
}

}  // namespace orbcade::pool
