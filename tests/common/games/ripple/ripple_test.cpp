#include <vector>

#include "common/core/error.hpp"
#include "common/games/ripple/game.hpp"
#include "common/games/ripple/rules/rules.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/conformance.hpp"

namespace orbcade::ripple {
namespace {

constexpr Point middle{field_width / 2, field_height / 2};
constexpr Point corner{0, 0};

constexpr Point beside(int across) {
  return {middle.x + across, middle.y};
}

const Mode& completed(Setup& setup) {
  const Game* const games[] = {&game()};
  return complete_setup(games, setup);
}

// A match that is open for clicks.
struct Table {
  explicit Table(Setup wanted) : setup(std::move(wanted)) {
    const Mode& mode = completed(setup);
    world = mode.start(mode, setup, dealer);
    play_until(Phase::playing);
  }

  State& state() const { return state_of<State>(*world); }
  Player& player(int seat) const { return state().seats[seat]; }
  Refusal click(int seat, Point place) const {
    return world->apply(seat_at(seat), click_at(place));
  }

  void rest_dots_at(const std::vector<Point>& places) const {
    state().dots.clear();
    for (const Point place : places) {
      state().dots.push_back({{place, {}}});
    }
  }
  void play(int ticks) const {
    for (int tick = 0; tick < ticks; ++tick) {
      world->step();
      world->deal(dealer);
    }
  }
  void play_until(Phase phase) const {
    for (int tick = 0; tick < 20'000 && state().phase != phase; ++tick) {
      play(1);
    }
    REQUIRE(state().phase == phase);
    REQUIRE(world->broken() == std::nullopt);
  }

  Setup setup;
  Dealer dealer{expand_seed(3)};
  std::unique_ptr<World> world;
};

Table level(int first) {
  return Table({.game = "ripple", .mode = "levels", .settings = {{"level", first}}});
}

Table versus(int seats = 2, int rounds = 5) {
  return Table({.game = "ripple", .seats = seats, .settings = {{"rounds", rounds}}});
}

TEST_CASE("ripple conforms to the game interface") {
  testing::check_conformance(game());
}

TEST_CASE("a dot bounces off the walls without a jump, even when its clock wraps") {
  Random random(1);
  for (int dot = 0; dot < 20; ++dot) {
    const Path path = random_path(random);
    Travel travelled = 0U - 1500 * normal_pace;
    for (int tick = 0; tick < 3000; ++tick, travelled += normal_pace) {
      const Point to = position(path, travelled + normal_pace);
      if (!on_field(to) ||
          distance_squared(position(path, travelled), to) > fastest_drift * fastest_drift) {
        FAIL("dot " << dot << " at tick " << tick);
      }
    }
  }
  CHECK(position({{100, 7}, {-1000, 0}}, normal_pace) == Point{899, 7});
}

TEST_CASE("a dot goes from drifting to hit, growing, full, shrinking and gone") {
  const Table table = level(1);
  table.state().dots = {Dot{{beside(-150'000), {1000, 0}}}};
  REQUIRE_FALSE(table.click(0, middle));
  std::vector<Stage> stages;
  while (table.state().phase == Phase::playing) {
    table.play(1);
    const Stage now = stage(table.state().dots[0], table.state().tick);
    if (stages.empty() || stages.back() != now) {
      stages.push_back(now);
    }
  }
  CHECK(stages == std::vector{Stage::drifting, Stage::hit, Stage::growing, Stage::full,
                              Stage::shrinking, Stage::gone});
  const Dot& dot = table.state().dots[0];
  CHECK(table.state().tick == dot.hit + circle_ticks);
  CHECK(position(dot.path, travel(table.state())) == beside(-level_sizes.circle - level_sizes.dot));
}

TEST_CASE("deeper links score more, and the goal is met on the tick of the hit") {
  const Table table = level(2);
  table.rest_dots_at({beside(60'000), beside(120'000), beside(180'000), corner});
  table.click(0, middle);
  CHECK(table.click(0, middle) == "you have had your click");
  CHECK(table.world->apply(Seat{0}, {continue_input}) == "clear the level first");
  table.play_until(Phase::cleared);
  CHECK(table.state().goal_met == table.state().dots[1].hit);
  CHECK(table.player(0).caught == 3);
  CHECK(table.player(0).score == 100 + 200 + 300);

  REQUIRE_FALSE(table.world->apply(Seat{0}, {continue_input}));
  CHECK(table.state().round == 2);
  CHECK(table.state().dots.size() == 15);
}

TEST_CASE("a miss scores nothing and starts the level again with new dots") {
  const Table table = level(2);
  const Point first_origin = table.state().dots[0].path.origin;
  table.rest_dots_at({middle, corner});
  table.click(0, middle);
  table.play_until(Phase::missed);
  table.play_until(Phase::playing);
  CHECK(table.state().round == 1);
  CHECK(table.player(0).score == 0);
  CHECK(table.state().dots.size() == 10);
  CHECK_FALSE(table.state().dots[0].path.origin == first_origin);
}

TEST_CASE("continue after level 12 leads to the ending, and then to a win") {
  const Table table = level(12);
  REQUIRE(table.state().dots.size() == 60);
  table.rest_dots_at(std::vector(55, middle));
  table.click(0, middle);
  table.play_until(Phase::cleared);
  REQUIRE_FALSE(table.world->apply(Seat{0}, {continue_input}));
  CHECK(table.state().phase == Phase::ending);
  table.play_until(Phase::over);
  CHECK(table.world->outcome() == Outcome{Seat{0}});
}

TEST_CASE("a dot that two circles reach on one tick counts once, for the nearer") {
  const int nearer = GENERATE(0, 1);
  const Table table = versus();
  table.rest_dots_at({middle});
  table.click(nearer, beside(-1000));
  table.click(1 - nearer, beside(1001));
  table.play_until(Phase::tally);
  CHECK(table.player(nearer).score == 1);
  CHECK(table.player(1 - nearer).score == 0);
}

TEST_CASE("exact ties rotate among the seats, and equal totals are a draw") {
  const Table table = versus(4, 1);
  table.rest_dots_at(std::vector(8, middle));
  for (int seat = 0; seat < 4; ++seat) {
    table.click(seat, middle);
  }
  table.play_until(Phase::over);
  for (int seat = 0; seat < 4; ++seat) {
    CHECK(table.player(seat).score == 2);
  }
  CHECK(table.world->outcome() == Outcome{});
}

TEST_CASE("a versus click is in the state at once, and catches only after its delay") {
  const Table table = versus();
  table.rest_dots_at({middle});
  table.click(1, middle);
  CHECK(table.player(1).click.has_value());
  table.play(usual_click_delay_ticks);
  CHECK(table.player(1).caught == 0);
  table.play(1);
  CHECK(table.player(1).caught == 1);
}

TEST_CASE("a round waits for a seat's click until the window closes") {
  const Table table = versus();
  table.click(0, corner);
  table.rest_dots_at({middle});
  table.play(click_window_ticks - 1);
  CHECK_FALSE(check_click(table.state(), Seat{1}));
  table.play(1);
  CHECK(table.click(1, middle) == "the time to click is up");
  table.play(usual_click_delay_ticks);
  CHECK(table.state().phase == Phase::tally);
}

TEST_CASE("a seat that has left is not waited for, and cannot win") {
  const Table table = versus(3, 2);
  table.rest_dots_at({middle, middle, corner});
  table.click(0, middle);
  table.click(1, corner);
  table.play_until(Phase::tally);
  table.world->apply(Seat{0}, {input_kind::resign});
  table.play_until(Phase::playing);
  table.rest_dots_at({});
  table.click(1, corner);
  table.click(2, corner);
  table.play(usual_click_delay_ticks + circle_ticks);
  CHECK(table.state().phase == Phase::tally);
  table.play_until(Phase::over);
  CHECK(table.world->outcome() == Outcome{Seat{1}});
}

TEST_CASE("the next field stays secret until one delay before it is needed") {
  const Table table = versus();
  table.play_until(Phase::tally);
  table.play(tally_ticks - table.setup.delay - 1);
  CHECK_FALSE(table.state().next_field);
  table.play(1);
  CHECK(table.state().next_field);
}

TEST_CASE("a client that hears of clicks within their delay never sees the field change") {
  const auto [version, delay, click_ticks] =
      GENERATE(table<int, int, int>({{1, 45, 18}, {1, 60, 36}, {2, 60, 18}}));
  Setup setup{.game = "ripple", .rules_version = version, .seats = 4, .delay = delay};
  Selfplay match(completed(setup), setup, expand_seed(5), std::vector{0, 1, 2, 3});
  while (!match.world().outcome()) {
    State guess = state_of<State>(match.world());
    for (int tick = 0; tick < click_ticks && !match.world().outcome(); ++tick) {
      match.play_tick();
      step(guess);
    }
    REQUIRE(seat_hash(guess, Seat{0}) == match.world().seat_hash(Seat{0}));
  }
}

TEST_CASE("a view with an impossible state is refused") {
  const Table table = versus();
  table.player(1).caught = 3;
  std::string view;
  table.world->encode(view);
  const Mode& mode = table.world->mode();
  CHECK_THROWS_WITH(mode.decode(mode, table.setup, {}, view), ContainsSubstring("dots that it"));
  CHECK_THROWS_AS(mode.decode(mode, table.setup, {}, "\xff\xff"), BadInput);
}

TEST_CASE("each ripple bot beats the one below") {
  const int bot = GENERATE(1, 2, 3, 4, 5);
  Setup setup{.game = "ripple"};
  const Mode& mode = completed(setup);
  int wins = 0;
  for (int seed = 0; seed < 16; ++seed) {
    std::vector bots{bot - 1, bot - 1};
    bots[seed % 2] = bot;
    wins +=
        Selfplay(mode, setup, expand_seed(seed), bots).play_to_end().winner == seat_at(seed % 2);
  }
  CHECK(wins >= 11);
}

TEST_CASE("the top bot clears all twelve levels") {
  Setup setup{.game = "ripple", .mode = "levels", .max_ticks = 10 * 60 * ticks_per_second};
  Selfplay match(completed(setup), setup, expand_seed(1), std::vector{max_bot_level});
  CHECK(match.play_to_end() == Outcome{Seat{0}});
}

}  // namespace
}  // namespace orbcade::ripple
