#include "common/sim/selfplay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/conformance.hpp"
#include "tests/support/tally.hpp"

namespace orbcade {
namespace {

namespace tally = testing::tally;

std::unique_ptr<World> start_tally(int seats) {
  Setup setup{.game = "tally", .seats = seats};
  const Mode& mode = complete_setup(tally::catalogue(), setup);
  return mode.start(mode, setup, Dealer(expand_seed(1)));
}

TEST_CASE("the example game passes the conformance test") {
  testing::check_conformance(tally::game(), {"tally", "boards"}, 1);
  testing::check_conformance(tally::game(), {"tally", "turns"}, 2);
}

TEST_CASE("resigning hands a two-seat match to the other seat") {
  const auto world = start_tally(2);
  REQUIRE_FALSE(world->apply(Seat{0}, {input_kind::resign}));
  CHECK(world->outcome() == Outcome{Seat{1}, Reason::resigned});
  CHECK(world->apply(Seat{1}, {input_kind::resign}) == "the match is over");
}

TEST_CASE("a larger match goes on until one seat is left") {
  const auto world = start_tally(3);
  REQUIRE_FALSE(world->apply(Seat{0}, {input_kind::resign}));
  CHECK_FALSE(world->outcome());
  CHECK(world->apply(Seat{0}, {tally::add, {1}}) == "this seat has left the match");
  REQUIRE_FALSE(world->apply(Seat{2}, {input_kind::time_out}));
  CHECK(world->outcome() == Outcome{Seat{1}, Reason::timeout});
}

TEST_CASE("inputs outside the mode's table never reach the rules") {
  const auto world = start_tally(2);
  const std::uint64_t before = world->hash();
  CHECK(world->apply(Seat{2}, {tally::add, {1}}) == "there is no such seat");
  CHECK(world->apply(Seat{0}, {tally::fail}) == "this mode has no such input");
  CHECK(world->apply(Seat{0}, {tally::wave}) == "this mode has no such input");
  CHECK(world->apply(Seat{0}, {tally::add, {4}}) == "a value of the input is out of range");
  CHECK(world->apply(Seat{0}, {tally::add, {1, 1}}) == "a value of the input is out of range");
  CHECK(world->hash() == before);
}

TEST_CASE("a bad setup is refused by name") {
  const auto complete = [](Setup setup) { complete_setup(tally::catalogue(), setup); };
  CHECK_THROWS_WITH(complete({"chess"}), "unknown game \"chess\" (there is: tally)");
  CHECK_THROWS_WITH(complete({"tally", "blitz"}), ContainsSubstring("boards, turns"));
  CHECK_THROWS_WITH(complete({.game = "tally", .rules_version = 2}),
                    ContainsSubstring("newer release"));
  CHECK_THROWS_WITH(complete({.game = "tally", .seats = 5}), ContainsSubstring("2 to 4, not 5"));
  CHECK_THROWS_WITH(complete({.game = "tally", .settings = {{"goal", 0}}}),
                    "the setting goal must be from 1 to 1000, not 0");
  CHECK_THROWS_WITH(complete({.game = "tally", .settings = {{"gaol", 5}}}),
                    "unknown setting \"gaol\" (there is: goal)");
}

TEST_CASE("a bot whose thought is late plays its fallback at the deadline") {
  Setup setup{"tally"};
  const Mode& mode = complete_setup(tally::catalogue(), setup);
  const std::array levels{1, 1};
  Selfplay match(mode, setup, expand_seed(1), levels, [](const std::function<void()>&) {});
  std::span<const TimedInput> taken;
  while (taken.empty()) {
    taken = match.play_tick();
  }
  CHECK(taken.front() == TimedInput{Tick{60}, Seat{0}, {tally::add, {1}}});
}

}  // namespace
}  // namespace orbcade
