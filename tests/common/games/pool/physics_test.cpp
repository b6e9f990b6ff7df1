#include <set>

#include "common/games/pool/rules/physics/cluster.hpp"
#include "tests/common/games/pool/stress.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::pool {
namespace {

Table table_with(std::initializer_list<Vec2> places) {
  Table table;
  for (const Vec2 place : places) {
    table.put(count(table.balls), place);
  }
  return table;
}

// Plays a shot, and requires it to be sound throughout.
Shot audited(const Table& table, const Cue& cue) {
  Trace trace;
  const Shot shot = simulate(table, cue, &trace);
  REQUIRE(stress::fault_in({table, cue}, shot, trace).value_or("none") == "none");
  return shot;
}

}  // namespace

TEST_CASE("a thousand awkward shots keep every ball apart, on the table and losing energy") {
  const int version = GENERATE(1, newest_rules);
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const stress::Scene scene = stress::scene(seed, version);
    audited(scene.table, scene.cue);
  }
}

TEST_CASE("a ball that curves back from the point of a jaw meets the face beside it") {
  const stress::Scene scene = stress::scene(GENERATE(7702, 9470, 12475), 1);
  audited(scene.table, scene.cue);
}

TEST_CASE("the check of a shot notices a planted fault") {
  const stress::Scene scene{table_with({{0.5, 0.635}, {1.0, 0.635}}), {1, 0}};
  Trace trace;
  const Shot shot = simulate(scene.table, scene.cue, &trace);
  Trace passing = trace;
  passing.motions[1].resize(1);
  CHECK(stress::fault_in(scene, shot, passing) == "two balls overlapped");
  Trace gaining = trace;
  gaining.motions[1][1].from.spin.z = 500;
  CHECK(stress::fault_in(scene, shot, gaining) == "energy rose");
  Trace escaping = trace;
  escaping.motions[1].back().from.place.y = -0.01;
  CHECK(stress::fault_in(scene, shot, escaping) == "a ball left the table");
  Shot tunnelled = shot;
  tunnelled.rest.remove(1);
  tunnelled.facts.off_table = only(1);
  CHECK(stress::fault_in(scene, tunnelled, trace) == "a ball went through a cushion");
}

TEST_CASE("a dead straight shot is a clean hit at every speed") {
  for (int tenths = 10; tenths <= 29; ++tenths) {
    CAPTURE(tenths);
    const Shot shot = audited(table_with({{0.5, 0.635}, {1.0, 0.635}}), {tenths / 10.0, 0});
    CHECK(shot.facts.first_hit == 1);
    CHECK(shot.rest.at[0].y == 0.635);
    CHECK(shot.rest.at[1].y == 0.635);
    CHECK(shot.rest.at[0].x < shot.rest.at[1].x);
  }
}

TEST_CASE("a ball frozen to a cushion and struck into it rebounds") {
  const Shot shot = audited(table_with({{0.7, ball_radius}}), {0.4, 270});
  CHECK(shot.rest.at[0].y > 0.1);
}

TEST_CASE("a ball that meets two faces at once rebounds") {
  // Cushions never meet, so the nearest case is a cushion and a ball frozen to it.
  const Table table = table_with({{0.7, 0.5}, {0.7 + ball_diameter, ball_radius}});
  CHECK(audited(table, {1, 270}).facts.pots.empty());
  const double half_gap = ball_radius + 1e-4;
  const Shot split =
      audited(table_with({{0.5, 0.6}, {1, 0.6 - half_gap}, {1, 0.6 + half_gap}}), {0.6, 0});
  CHECK(split.rest.at[1].y < 0.55);
  CHECK(split.rest.at[2].y > 0.65);
}

TEST_CASE("a ball runs along a cushion that it touches, and drops") {
  const Shot shot = audited(table_with({{1.7, ball_radius}}), {0.6, 0});
  REQUIRE(shot.facts.pots.size() == 1);
  CHECK(shot.facts.pots[0].pocket == 2);
}

TEST_CASE("lasting contact ends in few events") {
  Table line = table_with({{0.5, 0.635}});
  for (int ball = 1; ball <= 3; ++ball) {
    line.put(ball, {1 + (ball - 1) * ball_diameter, 0.635});
  }
  const Shot drive = audited(line, {0.8, 0, 0, 0.5});
  CHECK(drive.events < 1000);
  CHECK(drive.rest.at[3].x > drive.rest.at[2].x + 0.2);
  CHECK(audited(line, {8, 0, 0.5, 0, 80}).events < 1000);
  // Massé spin that keeps pressing the ball into the cushion.
  CHECK(audited(table_with({{0.7, ball_radius}}), {8, 270, 0, 0.5, 85}).events < 1000);
}

TEST_CASE("follow, stop and draw leave the cue ball beyond, at and behind the hit") {
  const auto travel = [](double height) {
    const Table table = table_with({{1.27, 0.4}, {1.27, 0.5}});
    return audited(table, {0.7, 90, 0, height}).rest.at[0].y - (0.5 - ball_diameter);
  };
  CHECK(travel(0.3) > 0.15);
  CHECK(std::fabs(travel(-0.14)) < 0.03);
  CHECK(travel(-0.5) < -0.05);
}

TEST_CASE(
    "right side squirts the cue ball left, throws the object ball left and turns right off a "
    "cushion") {
  CHECK(strike({}, {2, 0, 0.4}).velocity.y > 0.03);
  const Cue right_side{1, -degrees_of(strike({}, {1, 0, 0.4}).velocity), 0.4};
  CHECK(first_hit(table_with({{0.5, 0.635}, {0.7, 0.635}}), right_side)->object.velocity.y > 0.02);
  CHECK(audited(table_with({{2, 0.635}}), right_side).rest.at[0].y < 0.4);
}

TEST_CASE("a raised cue swerves, and a steep one brings the ball back") {
  CHECK(audited(table_with({{0.3, 0.635}}), {0.5, 0, 0.4, 0, 40}).rest.at[0].y < 0.55);
  CHECK(audited(table_with({{1.5, 0.635}}), {1, 0, 0, -0.5, 80}).rest.at[0].x < 1.2);
}

TEST_CASE("the mouths are within the WPA's limits, and a ball can drop, hang or rattle out") {
  for (const Pocket& pocket : nine_foot.pockets) {
    const double mouth = length(pocket.jaws[0].point - pocket.jaws[1].point);
    CHECK(mouth >= (pocket.side ? 0.127 : 0.1143));
    CHECK(mouth <= (pocket.side ? 0.1302 : 0.1175));
  }
  const Table table = table_with({{0.4, 0.4}});
  CHECK(audited(table, {0.5, 225}).facts.pots.size() == 1);
  const Shot hung = audited(table, {0.288, 225});
  REQUIRE(hung.facts.pots.empty());
  CHECK(dot(hung.rest.at[0] - nine_foot.pockets[0].mouth, nine_foot.pockets[0].axis) > 0);

  int rattles = 0;
  for (double aim = 180; aim < 200; aim += 0.25) {
    Trace trace;
    simulate(table_with({{0.6, 0.15}}), {2, aim}, &trace);
    const auto on_jaw = [&trace](std::size_t impact) {
      return impact < trace.impacts.size() && trace.impacts[impact].contact == Contact::cushion &&
             length(trace.body_at(0, trace.impacts[impact].time).place) < 0.08;
    };
    rattles += on_jaw(0) && on_jaw(1) && trace.dropped[0] > 1 ? 1 : 0;
  }
  CHECK(rattles > 0);
}

TEST_CASE("a ball cannot stand in a cushion, even beside a pocket") {
  CHECK(nine_foot.holds({0.1, ball_radius}));
  CHECK_FALSE(nine_foot.holds({0.1, 0.026}));
  CHECK_FALSE(nine_foot.holds({1.2, 0.028}));
  CHECK(nine_foot.holds({1.27, 0}));
  CHECK_FALSE(nine_foot.holds({1.27, -0.01}));
  CHECK_FALSE(nine_foot.holds({std::nan(""), 0.5}));
}

TEST_CASE("racks are legal, and the same break goes differently on each") {
  Random random(1);
  std::set<double> ends;
  for (int rack = 0; rack < 50; ++rack) {
    const Table table = racked(random);
    REQUIRE(count(table.balls) == ball_count);
    REQUIRE(is_possible(table, 0));
    CHECK(length(table.at[eight_ball] - nine_foot.foot_spot() - Vec2{0.099, 0}) < 0.001);
    BallSet corners = 0;
    for (const int ball : Each(object_balls)) {
      corners |= std::fabs(table.at[ball].y - nine_foot.foot_spot().y) > 0.11 ? only(ball) : 0;
    }
    CHECK(count(corners & solid_balls) == 1);
    CHECK(count(corners & striped_balls) == 1);
    const std::size_t allocations = testing::allocations_on_this_thread();
    const Shot shot = simulate(table, {6, 0});
    REQUIRE(testing::allocations_on_this_thread() == allocations);
    ends.insert(shot.seconds);
  }
  CHECK(ends.size() == 50);
}

TEST_CASE("a break at full power spreads the rack, which it did not under version 1") {
  CHECK(stress::spread_of_breaks(400, newest_rules).is_lifelike());
  CHECK(stress::spread_of_breaks(400, 1).past_centre < 3);
}

TEST_CASE("a dead-centre hit on two frozen balls splits them as mirror images") {
  const double speed = GENERATE(0.3, 0.8, 2.0);
  const Shot shot = audited(
      table_with({{0.5, 0.635}, {1, 0.635 - ball_radius}, {1, 0.635 + ball_radius}}), {speed, 0});
  CHECK(shot.rest.at[0].y == Approx(0.635).margin(1e-6));
  CHECK(shot.rest.at[1].x == Approx(shot.rest.at[2].x).margin(1e-6));
  CHECK(shot.rest.at[1].y + shot.rest.at[2].y == Approx(1.27).margin(1e-6));
}

TEST_CASE("a frozen combination throws the far ball off the line of centres") {
  const Table table = table_with({{0.8, 0.4}, {1, 0.6}, {1 + ball_diameter, 0.6}});
  Trace trace;
  simulate(table, {0.6, 45}, &trace);
  const double thrown = degrees_of(trace.body_at(2, trace.impacts.front().time).velocity);
  CHECK(thrown > 1.5);
  CHECK(thrown < 7);
}

TEST_CASE("for two balls alone, the cluster's model is that of the instant") {
  Random random(4);
  for (int trial = 0; trial < 200; ++trial) {
    const double speed = stress::within(random, 0.05, 12);
    const auto spin = [&] { return speed * stress::within(random, -35, 35); };
    Cluster pair{0b11};
    pair.bodies[0] = {{}, {speed, 0}, {spin(), spin(), spin()}};
    pair.bodies[1] = {heading(stress::within(random, -80, 80)) * ball_diameter};
    Body first = pair.bodies[0];
    Body second = pair.bodies[1];
    collide(first, second, false);
    collide_at_once(pair, 1e-3);
    CHECK(length(pair.bodies[1].velocity - second.velocity) < 0.003 * speed);
    CHECK(length(pair.bodies[1].spin - second.spin) * ball_radius < 0.003 * speed);
  }
}

TEST_CASE("the result does not jump as a third ball comes closer") {
  const double speed = GENERATE(0.5, 2.0, 8.0);
  std::optional<Vec2> last;
  Vec2 frozen;
  for (int microns = 0; microns < 2000; microns += 2) {
    CAPTURE(speed, microns);
    const Vec2 third = Vec2{1, 0.6} + heading(20) * (ball_diameter + microns * 1e-6);
    Trace trace;
    simulate(table_with({{0.9, 0.6}, {1, 0.6}, third}), {speed, 0}, &trace);
    const Vec2 velocity = trace.body_at(2, trace.impacts.front().time + 0.005).velocity;
    REQUIRE(length(velocity - last.value_or(velocity)) < 0.01 * speed);
    frozen = last ? frozen : velocity;
    last = velocity;
  }
  CHECK(length(*last - frozen) > 0.01 * speed);
}

TEST_CASE("a raised cue jumps a ball, bounces, and at full power leaves the table") {
  const Table table = table_with({{0.5, 0.635}, {0.72, 0.635}, {1.6, 0.635}});
  Trace trace;
  CHECK(simulate(table, {2.6, 0, 0, 0, 45}, &trace).facts.first_hit == 2);
  CHECK(std::ranges::count(trace.impacts, Contact::slate, &Impact::contact) >= 2);
  CHECK(audited(table, {2.6, 0, 0, 0, 45}).rest.at[1] == table.at[1]);
  CHECK(audited(table, {1.2, 0, 0, 0, 45}).facts.first_hit == 1);

  const Shot wild = audited(table, {8, 0, 0, 0, 40});
  CHECK(wild.facts.off_table == only(cue_ball));
  CHECK(wild.facts.pots.empty());
  Table old = table;
  old.version = 1;
  CHECK(audited(old, {8, 0, 0, 0, 40}).facts.first_hit == 1);
}

TEST_CASE("a level stroke on balls that are apart is the same under both versions") {
  Table table = table_with({{0.5, 0.6}, {1, 0.62}, {2, 0.3}});
  const Shot now = audited(table, {3, 1, 0.2, -0.3});
  table.version = 1;
  CHECK(audited(table, {3, 1, 0.2, -0.3}).rest.at == now.rest.at);
}

TEST_CASE("the 9-ball rack has the 1 on the spot and the 9 in the middle, on every table") {
  Random random(2);
  for (std::uint8_t feet = fewest_feet; feet <= most_feet; ++feet) {
    const Table table = racked_for_nine(random, {.feet = feet});
    CHECK(table.balls == (nine_ball_rack | only(cue_ball)));
    CHECK(is_possible(table, 0));
    CHECK(length(table.at[1] - table.bed().foot_spot()) < 1e-4);
    CHECK(length(table.at[the_nine] - table.at[1] - Vec2{0.099, 0}) < 0.001);
  }
}

}  // namespace orbcade::pool
