#include "common/games/blobs/bot/solver.hpp"
#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/solo/arcade.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/blobs/table.hpp"
#include "tests/support/conformance.hpp"

namespace orbcade::blobs {
namespace {

bool was_named(const Table& table, Special special) {
  return table.state.arcade.special_at[static_cast<std::size_t>(special)] != never;
}

Outcome played_by_a_bot(const std::string& mode, const Settings& settings, int max_ticks) {
  Setup setup = setup_for(mode, settings);
  setup.max_ticks = max_ticks;
  return Selfplay(find_mode(game(), mode), setup, expand_seed(1), std::array{4}).play_to_end();
}

TEST_CASE("arcade points grow with the level and the chain") {
  Table table("arcade", {{"level", 3}});
  table.board().field = two_chain();
  table.play("RR", {0});
  REQUIRE(table.board().record.score == 3 * 360);
}

TEST_CASE("levels speed the fall and add colours") {
  Table table("arcade");
  const int first_speed = fall_speed(table.state);
  REQUIRE(colours_in_play(table.state) == 3);
  table.board().record.popped = 4 * blobs_per_level - 8;
  table.board().field = two_chain();
  table.play("RR", {0});
  REQUIRE(table.state.arcade.level == 5);
  REQUIRE(fall_speed(table.state) == 3 * first_speed);
  REQUIRE(colours_in_play(table.state) == 4);
}

TEST_CASE("each special combo is named and has its own effect") {
  Table table("arcade");
  const Arcade& arcade = table.state.arcade;
  Field& field = table.board().field;
  SECTION("two colours at once win time") {
    field = field_of({"R..G..", "R..G..", "R..G.Y"});
    table.play("RG", {1, Facing::right});
    REQUIRE(was_named(table, Special::prism));
    REQUIRE(arcade.clock == arcade_ticks - number(table.state.tick) + prism_ticks);
  }
  SECTION("a giant group shakes out the bottom row") {
    field = field_of({"R.R...", "R.R..B", "R.R.#Y"});
    table.play("RR", {1});
    REQUIRE(was_named(table, Special::giant));
    REQUIRE(field.shown() == Rows{".....B"});
  }
  SECTION("a long chain doubles points") {
    field = field_of({".BGY..", ".RBGY.", ".RBGY.", "PPBGY."});
    table.play("RR", {0});
    REQUIRE(was_named(table, Special::cascade));
    const auto before = table.board().record.score;
    field = two_chain();
    table.play("RR", {0});
    REQUIRE(table.board().record.score - before == 2 * 360);
  }
  SECTION("an all clear pays and slows the fall") {
    const int speed = fall_speed(table.state);
    field = field_of({".RR..."});
    table.play("RR", {0});
    REQUIRE(was_named(table, Special::all_clear));
    REQUIRE(table.board().record.score == 40 + all_clear_points_per_level);
    REQUIRE(fall_speed(table.state) == speed / 2);
  }
  REQUIRE(std::ranges::count(arcade.special_at, never) == 3);
}

TEST_CASE("the chain under way when the clock runs out still counts") {
  Table table("arcade");
  table.board().field = two_chain();
  table.land("RR", {0});
  table.state.arcade.clock = 1;
  table.run_until([&] { return outcome(table.state).has_value(); });
  REQUIRE(outcome(table.state) == Outcome{Seat{0}});
  REQUIRE(table.board().record.score == 360);
}

TEST_CASE("a ghost changes on the beat, and counts as the colour that it wears at a landing") {
  Table table("versus", {{"ghosts", 1}});
  table.board().field = field_of({"GGGr.."});
  table.take("Yy");
  REQUIRE(table.run_until([&] { return table.board().field.at(3, 0) == ghost(1); }) == 90);
  REQUIRE(table.piece().pair.partner == ghost(0));
  const int wait = GENERATE(80, 90);
  table.piece().height += 3 * steps_per_cell;
  table.run(wait);
  table.play("YB", {5});
  REQUIRE(table.board().record.ghosts_popped == (wait == 80 ? 1 : 0));
}

TEST_CASE("bricks do not link; one pop cracks a brick and the next breaks it") {
  Table table("arcade");
  table.board().field = field_of({".R..##", ".R#.##"});
  table.play("RR", {0});
  REQUIRE(table.board().field.shown() == Rows{"....##", "..%.##"});
  table.play("GG", {0});
  table.play("GG", {1});
  REQUIRE(table.board().field.shown() == Rows{"....##", "....##"});
}

TEST_CASE("ghosts and bricks are dealt only when they are on") {
  const int ghosts = GENERATE(0, 1);
  State state = start(setup_for("versus", {{"ghosts", ghosts}, {"bricks", 1 - ghosts}}));
  std::array<int, 2> seen{};
  for (int turn = 0; turn < 200; ++turn) {
    deal(state, Dealer(expand_seed(1)));
    const Cell partner = state.boards[0].supply.pairs.front().partner;
    seen[0] += partner == Cell::brick ? 1 : 0;
    seen[1] += is_ghost(partner) ? 1 : 0;
    state.boards[0].supply.pairs.erase(0);
  }
  REQUIRE(seen[ghosts] > 8);
  REQUIRE(seen[1 - ghosts] == 0);
}

TEST_CASE("in drill a pair waits, and undo brings back each board with its pair") {
  Table table("drill");
  REQUIRE(table.send({kind::undo}));
  std::vector<std::pair<Field, Pair>> past;
  for (int move = 0; move < 9; ++move) {
    table.run_to(Phase::steering);
    table.run(200);
    REQUIRE(table.piece().row() == spawn_row);
    past.emplace_back(table.board().field, table.piece().pair);
    table.piece().column = move % 2;
    table.drop();
  }
  for (; !past.empty(); past.pop_back()) {
    REQUIRE_FALSE(table.send({kind::undo}));
    table.run_to(Phase::steering);
    REQUIRE(std::pair(table.board().field, table.piece().pair) == past.back());
  }
  REQUIRE(table.board().record.score == 0);
}

TEST_CASE("a full drill board waits for undo or a fresh start") {
  Table table("drill");
  for (int move = 0; move < 6; ++move) {
    table.play("RG", {2});
  }
  table.run(600);
  REQUIRE_FALSE(outcome(table.state));
  const auto input = GENERATE(kind::undo, kind::restart);
  table.send({input});
  table.run_to(Phase::steering);
  REQUIRE(table.board().field.height(2) == (input == kind::undo ? 10 : 0));
}

TEST_CASE("each puzzle needs all its pairs, and is solved with real key presses") {
  for (int number = 1; number <= puzzle_count; ++number) {
    const Exercise& puzzle = puzzles()[number - 1];
    INFO(puzzle.title);
    const auto pairs = pairs_of(puzzle);
    REQUIRE_FALSE(Joins(starting_field(puzzle)).cores().any());
    REQUIRE_FALSE(solve(puzzle, starting_field(puzzle), std::span(pairs).first(pairs.size() - 1)));
    REQUIRE(played_by_a_bot("drill", {{"puzzle", number}}, 1500) == Outcome{Seat{0}});
  }
}

TEST_CASE("following the outlines passes every lesson") {
  REQUIRE(played_by_a_bot("tutorial", {}, 7000) == Outcome{Seat{0}});
  REQUIRE(played_by_a_bot("technique", {}, 7000) == Outcome{Seat{0}});
}

TEST_CASE("firing at once fails the lessons on harassing and countering") {
  const auto [lesson, pair] = GENERATE(std::pair{5, "RG"}, std::pair{6, "RG"});
  Table table("technique", {{"lesson", lesson}});
  table.land(pair, {0});
  table.send(pressing(Key::down));
  table.run_until([&] { return table.state.stage == Stage::result; });
  CHECK(table.board().record.best_chain == 3);
  CHECK(table.state.round_winner == nobody);
}

TEST_CASE("a marathon has no clock, and ends when the board is full") {
  CHECK(played_by_a_bot("marathon", {}, 14'000).reason == Reason::limit);
  Table table("marathon");
  table.run_until([&] { return outcome(table.state).has_value(); });
  CHECK(table.board().phase == Phase::out);
}

TEST_CASE("a lesson that is done wrong is set out again") {
  for (int number = 1; number <= lesson_count; ++number) {
    Table table(number <= basics.last ? "tutorial" : "technique",
                {{"lesson", number - course_of(number).first + 1}});
    if (lessons()[number - 1].goal == Goal::break_brick) {
      table.land("RR", {5});  // dropping straight down is one way to pass
    }
    table.send(pressing(Key::down));
    table.run_until([&] { return table.state.stage == Stage::result; });
    INFO(lessons()[number - 1].title);
    REQUIRE(table.state.round_winner == nobody);
    table.run(result_ticks);
    REQUIRE(table.state.exercise == number);
    REQUIRE(table.board().field == starting_field(lessons()[number - 1]));
  }
}

TEST_CASE("a puzzle conforms") {
  testing::check_conformance(game(), setup_for("drill", {{"puzzle", 11}}), 4);
}

}  // namespace
}  // namespace orbcade::blobs
