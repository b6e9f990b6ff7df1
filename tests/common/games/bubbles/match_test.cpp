#include "common/games/bubbles/rules/player.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/bubbles/scenes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/conformance.hpp"

namespace orbcade::bubbles {
namespace {

// Straight up, a red shot pops the pair and drops the bubbles that hang at its left.
const Rows drops_five{"80066001", "0020000", "0340000", "2500000"};
const Rows drops_two{"80066001", "0020000", "0030000"};
constexpr int nearly_up = 5;

void knock_out(Table& table, int seat) {
  finish(table.player(seat), Phase::out, table.state.tick);
}

}  // namespace

TEST_CASE("bubbles conforms in every mode") {
  testing::check_conformance(game());
}

TEST_CASE("bubbles conforms with three seats, special bubbles and a level of the room's own") {
  testing::check_conformance(
      game(),
      {.game = "bubbles",
       .seats = 3,
       .settings = {{"specials", 1}},
       .level = "[Level]\n1,1,2,2,3,3,4,4\n20,5,5,22,6,6,21\n1,2,3,4,5,6,1,2\n3,3,4,4,5,5,6\n"},
      4);
}

TEST_CASE("every seat gets the same board and the same draws") {
  Table table({.seats = 4});
  for (int shot = 0; shot < 8; ++shot) {
    for (int seat = 3; seat >= 0; --seat) {
      REQUIRE(table.player(seat).board == table.player().board);
      REQUIRE(table.player(seat).queue[0].bubble == table.player().queue[0].bubble);
      REQUIRE_FALSE(table.launch(seat, 150 * shot - 500));
    }
    table.run(100);
  }
  CHECK(table.player().board != Table({.seats = 4}, 2).player().board);
}

TEST_CASE("the launcher fires only when it is loaded, swaps at any time, and fires by itself") {
  Table table({});
  table.player().queue[0].bubble = Bubble::bomb;
  apply(table.state, Seat{0}, {kind::swap});
  CHECK(table.player().queue[1].bubble == Bubble::bomb);
  REQUIRE_FALSE(table.launch(0, 0));
  CHECK(table.player().queue[0].bubble == Bubble::bomb);
  CHECK(table.launch(0, 0) == "the launcher is reloading");
  table.run(7 * ticks_per_second);
  CHECK(table.player(1).tally.shots == 0);
  table.run(1);
  CHECK(table.player(1).tally.shots == 1);
}

TEST_CASE("a colour that leaves the board leaves the queue") {
  Table table({});
  table.arrange(0, {"80066000"}, Bubble::red);
  table.shoot(0, nearly_up);
  for (const Queued& queued : table.player().queue) {
    CHECK(queued.bubble == Bubble::yellow);
  }
}

TEST_CASE("when the last bubbles leave by falling, it is a win") {
  Table table({.mode = "puzzle"});
  table.arrange(0, {"S0066000", "0020000", "0030000"}, Bubble::red);
  table.shoot(0, nearly_up);
  CHECK(table.player().impact->removal.dropped_count() == 3);
  table.run(default_delay_ticks);
  CHECK(outcome(table.state) == Outcome{Seat{0}});
  CHECK(stars(table.state) == 3);
  table.state.terms.par = 10;
  for (const auto& [shots, earned] : {std::pair{10, 3}, {11, 2}, {15, 2}, {16, 1}}) {
    table.player().tally.shots = shots;
    CHECK(stars(table.state) == earned);
  }
}

TEST_CASE(
    "dropped bubbles reach the opponent one delay after the shot, and rise after their next shot") {
  Table table({});
  table.arrange(0, drops_five, Bubble::red);
  table.arrange(1, {"12341234"}, Bubble::black);
  table.shoot(0, nearly_up);
  REQUIRE(table.player().impact->sent == 5);
  table.run(table.player().shot.fired + default_delay_ticks - table.state.tick);
  CHECK(table.player(1).pending == 0);
  table.run(1);
  CHECK(table.player(1).pending == 5);
  CHECK(table.player(1).board.filled().size() == 8);
  table.shoot(1, -60);
  CHECK(table.player(1).pending == 0);
  CHECK(table.player(1).board.filled().size() == 8 + 1 + 5);
}

TEST_CASE("after a flight longer than the delay, an attack lands on the tick of its impact") {
  Table table({});
  table.arrange(0, drops_five, Bubble::red);
  table.launch(0, nearly_up);
  table.player().until = table.state.tick + default_delay_ticks + 9;
  table.run(default_delay_ticks + 9);
  CHECK(table.player(1).pending == 0);
  table.run(1);
  CHECK(table.player(1).pending == 5);
}

TEST_CASE("a shot that is in the air when its player leaves still lands") {
  Table table({.seats = 3});
  table.arrange(0, drops_five, Bubble::red);
  table.launch(0, nearly_up);
  retire(table.state, Seat{0});
  table.run(default_delay_ticks + 1);
  CHECK(table.player().phase == Phase::out);
  CHECK(table.player(1).pending == 3);
}

TEST_CASE("with chain reactions, a bubble that is cut loose swoops back and pops a set") {
  const int reacts = GENERATE(0, 1);
  Table table({.settings = {{"chain_reactions", reacts}}});
  // The blue that falls pops the two at the right, and so frees a green for the two at the left.
  table.arrange(0, {"33066122", "0020003", "00400000"}, Bubble::red);
  table.launch(0, nearly_up);
  table.run(150);
  CHECK(table.player().board.text_rows() ==
        (reacts != 0 ? Rows{"00000100"} : Rows{"33000122", "0000003"}));
  CHECK(table.player().tally.shots == 1);
  CHECK(table.player(1).pending == 2 + reacts);
}

TEST_CASE("bubbles conforms with chain reactions") {
  testing::check_conformance(game(),
                             {.game = "bubbles",
                              .seats = GENERATE(2, 4),
                              .settings = {{"chain_reactions", 1}, {"colours", 4}}},
                             GENERATE(5, 6));
}

TEST_CASE("an attack first offsets what is pending") {
  Table table({});
  table.arrange(0, drops_five, Bubble::red);
  table.player().pending = 3;
  table.shoot(0, nearly_up);
  CHECK(table.player().impact->offset == 3);
  CHECK(table.player().impact->sent == 2);
  CHECK(table.player().impact->risen.empty());
}

TEST_CASE("attacks that cross cancel on landing, whoever fired first") {
  const int lead = GENERATE(0, 1, 20);
  const int first = GENERATE(0, 1);
  Table table({});
  table.arrange(0, drops_five, Bubble::red);
  table.arrange(1, drops_two, Bubble::red);
  table.launch(first, nearly_up);
  table.run(lead);
  table.launch(1 - first, nearly_up);
  table.run(150);
  CHECK(table.player(0).pending == 0);
  CHECK(table.player(1).pending == 3);
}

TEST_CASE("an attack is shared among the opponents, rounded up") {
  Table table({.seats = 4});
  table.arrange(0, drops_five, Bubble::red);
  table.shoot(0, nearly_up);
  table.run(default_delay_ticks);
  for (int seat = 0; seat < 4; ++seat) {
    CHECK(table.player(seat).pending == (seat == 0 ? 0 : 2));
  }
}

TEST_CASE("the ceiling comes down every few shots, and a bubble over the line loses") {
  Table table({.settings = {{"ceiling_shots", 6}}});
  for (int shot = 0; shot < 6; ++shot) {
    CHECK(table.player().board.lowered == 0);
    table.shoot(0, 200 * shot - 500);
  }
  CHECK(table.player().board.lowered == 1);
  table.arrange(0, {"12341234"}, Bubble::black);
  table.player().board.lowered = narrow_depth - 1;
  table.shoot(0, -100);
  CHECK(table.player().phase == Phase::out);
}

TEST_CASE("the first to two rounds wins, and going out on one tick draws a round") {
  Table table({});
  const auto play_round = [&table](const std::vector<int>& losers) {
    for (const int seat : losers) {
      knock_out(table, seat);
    }
    table.run(default_delay_ticks + 1);
    const std::optional<Seat> winner = table.state.round_winner;
    table.run(interval_ticks + countdown_ticks);
    return winner;
  };
  CHECK(play_round({0}) == Seat{1});
  CHECK(play_round({0, 1}) == std::nullopt);
  CHECK(play_round({1}) == Seat{0});
  CHECK_FALSE(outcome(table.state));
  CHECK(play_round({0}) == Seat{1});
  CHECK(outcome(table.state) == Outcome{Seat{1}});
}

TEST_CASE("outlasting the opponent by one tick wins the round") {
  Table table({});
  knock_out(table, 0);
  table.run(1);
  knock_out(table, 1);
  table.run(default_delay_ticks);
  CHECK(table.state.round_winner == Seat{1});
}

TEST_CASE("in a puzzle the board comes down every 8 seconds, but never under a shot in the air") {
  Table table({.mode = "puzzle", .settings = {{"level", 45}}});
  table.shoot(0, 0);
  table.run(table.player().descent_due - table.state.tick - 3);
  const Cell guide = trace(table.player().board, 700).cell;
  table.launch(0, 700);
  table.run(10);
  CHECK(table.player().board.lowered == 0);
  table.run(table.player().until - table.state.tick + 1);
  CHECK(table.player().impact->cell == guide);
  CHECK(table.player().board.lowered == 1);
  CHECK(table.player().descent_due == Tick{countdown_ticks + 16 * ticks_per_second});
}

TEST_CASE("a relaxed puzzle counts shots instead") {
  Table table({.mode = "puzzle", .settings = {{"relaxed", 1}, {"level", 60}}});
  table.run(20 * ticks_per_second);
  CHECK(table.player().board.lowered == 0);
  while (table.player().tally.shots < 8) {
    table.shoot(0, 130 * table.player().tally.shots - 600);
  }
  CHECK(table.player().board.lowered == 1);
}

TEST_CASE("endless: rows come ever sooner, bring new colours, and reloading takes half a second") {
  Setup setup{.game = "bubbles", .mode = "endless", .settings = {{"specials", 0}}};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  Selfplay match(mode, setup, expand_seed(1), std::array{1});
  const Player& player = state_of<State>(match.world()).players.front();
  CHECK(player.board.width(0) == 14);
  std::vector<int> shots_at_row;
  while (player.rows_added < 7 && !match.world().outcome()) {
    match.play_tick();
    if (player.rows_added > std::ssize(shots_at_row)) {
      shots_at_row.push_back(player.tally.shots);
      CHECK(player.until - player.impact->tick == ticks_per_second / 2);
      CHECK((player.board.colours().size() > 4) == (player.rows_added >= 3));
    }
  }
  CHECK(shots_at_row == std::vector{10, 20, 29, 38, 46, 54, 61});
  CHECK(match.play_to_end() == Outcome{});
  CHECK(player.board.height() > 22);
}

TEST_CASE("endless catches up even with a strong player") {
  Setup setup{.game = "bubbles", .mode = "endless", .max_ticks = 20 * 60 * ticks_per_second};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  CHECK(Selfplay(mode, setup, expand_seed(1), std::array{4}).play_to_end().reason ==
        Reason::played);
}

TEST_CASE("in teams, an attack is shared between the two rivals, and spares the partner") {
  Table table({.mode = "teams"});
  table.arrange(0, drops_five, Bubble::red);
  table.launch(0, nearly_up);
  table.run(default_delay_ticks + 1);
  CHECK((table.player(1).pending == 3 && table.player(2).pending == 0 &&
         table.player(3).pending == 3));
}

}  // namespace orbcade::bubbles
