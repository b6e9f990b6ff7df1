#include <set>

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
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const stress::Scene scene = stress::scene(seed);
    audited(scene.table, scene.cue);
  }
}

TEST_CASE("a ball that curves back from the point of a jaw meets the face beside it") {
  const stress::Scene scene = stress::scene(GENERATE(7702, 9470, 12475));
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
  for (const Pocket& pocket : pockets) {
    const double mouth = length(pocket.jaws[0].point - pocket.jaws[1].point);
    CHECK(mouth >= (pocket.side ? 0.127 : 0.1143));
    CHECK(mouth <= (pocket.side ? 0.1302 : 0.1175));
  }
  const Table table = table_with({{0.4, 0.4}});
  CHECK(audited(table, {0.5, 225}).facts.pots.size() == 1);
  const Shot hung = audited(table, {0.288, 225});
  REQUIRE(hung.facts.pots.empty());
  CHECK(dot(hung.rest.at[0] - pockets[0].mouth, pockets[0].axis) > 0);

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
  CHECK(on_cloth({0.1, ball_radius}));
  CHECK_FALSE(on_cloth({0.1, 0.026}));
  CHECK_FALSE(on_cloth({1.2, 0.028}));
  CHECK(on_cloth({1.27, 0}));
  CHECK_FALSE(on_cloth({1.27, -0.01}));
  CHECK_FALSE(on_cloth({std::nan(""), 0.5}));
}

TEST_CASE("racks are legal, and the same break goes differently on each") {
  Random random(1);
  std::set<double> ends;
  for (int rack = 0; rack < 50; ++rack) {
    const Table table = racked(random);
    REQUIRE(count(table.balls) == ball_count);
    REQUIRE(is_possible(table, 0));
    CHECK(length(table.at[eight_ball] - foot_spot - Vec2{0.099, 0}) < 0.001);
    BallSet corners = 0;
    for (const int ball : Each(object_balls)) {
      corners |= std::fabs(table.at[ball].y - foot_spot.y) > 0.11 ? only(ball) : 0;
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

}  // namespace orbcade::pool
