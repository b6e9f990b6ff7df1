#include "common/games/blobs/rules/board.hpp"
#include "tests/common/games/blobs/table.hpp"

namespace orbcade::blobs {
namespace {

Table with_stacks(std::array<int, columns> heights) {
  Table table("versus");
  table.freeze(1);
  for (int x = 0; x < columns; ++x) {
    for (int y = 0; y < heights[x]; ++y) {
      table.board().field.stack(x, Cell::garbage);
    }
  }
  table.take("RG");
  return table;
}

TEST_CASE("a press moves the pair on the very next step") {
  Table table = with_stacks({});
  table.tap(Key::clockwise);
  table.tap_and_step(Key::left);
  REQUIRE(table.piece().placement() == Placement{1, Facing::right});
}

TEST_CASE("a pair falls a cell in 16 ticks, or in 2 for a point a cell") {
  Table table = with_stacks({});
  REQUIRE(table.run_until([&] { return table.piece().row() == 10; }) == 16);
  REQUIRE(table.run_until([&] { return table.piece().row() == 9; }) == 16);
  table.send(pressing(Key::down));
  REQUIRE(table.run_to(Phase::landing) == 20);
  REQUIRE(table.board().record.score == 9);
  REQUIRE(table.board().garbage.drop_points == 9);
}

TEST_CASE("a held key repeats after the delay, at the rate, and holds back a soft drop") {
  const auto [delay, interval] = GENERATE(std::pair{8, 2}, std::pair{3, 5});
  Table table("versus");
  table.send({kind::handling, {delay, interval}});
  table.take("RG");
  table.send(pressing(Key::right));
  table.send(pressing(Key::down));
  table.run(1);
  REQUIRE(table.run_until([&] { return table.piece().column == 4; }) == delay);
  REQUIRE(table.run_until([&] { return table.piece().column == 5; }) == interval);
  table.send(releasing(Key::down));
  table.send(releasing(Key::right));
  const int height = table.piece().height;
  table.run(1);
  REQUIRE(table.piece().height == height - versus_fall_speed);
  REQUIRE(table.board().record.score == 0);
}

TEST_CASE("each seat may have its own auto-repeat") {
  Table table("versus");
  table.send({kind::handling, {4, 1}}, 1);
  table.take("RG");
  table.send(pressing(Key::right), 0);
  table.send(pressing(Key::right), 1);
  table.run(6);
  REQUIRE(table.board(0).piece.column == 3);
  REQUIRE(table.board(1).piece.column == 5);
}

TEST_CASE("presses during a pop or an entry reach the next pair") {
  Table table("versus");
  table.board().field = two_chain();
  table.land("RR", {0});
  table.run_to(Phase::flashing);
  table.tap(Key::right);
  table.tap(Key::anticlockwise);
  table.run_to(Phase::entering);
  table.tap(Key::right);
  table.run_to(Phase::steering);
  table.run(2);
  REQUIRE(table.piece().placement() == Placement{4, Facing::left});
}

TEST_CASE("a blocked turn kicks off a wall, a stack or the floor") {
  Table table = with_stacks({0, 0, 0, 12, 0, 0});
  table.tap_and_step(Key::clockwise);
  REQUIRE(table.piece().placement() == Placement{1, Facing::right});
  table.tap_and_step(Key::anticlockwise);
  table.tap_and_step(Key::left);
  table.tap_and_step(Key::anticlockwise);
  REQUIRE(table.piece().placement() == Placement{1, Facing::left});
  table.run_until([&] { return table.piece().height == 0; });
  table.tap_and_step(Key::anticlockwise);
  REQUIRE(table.piece().placement() == Placement{1, Facing::down});
  REQUIRE(table.piece().row() == 1);
}

TEST_CASE("between two walls, the second press swaps the blobs in place") {
  Table table = with_stacks({0, 12, 0, 12, 0, 0});
  table.tap_and_step(Key::clockwise);
  REQUIRE(table.piece().facing == Facing::up);
  table.tap_and_step(Key::clockwise);
  REQUIRE(table.piece().placement() == Placement{2, Facing::down});
  REQUIRE(table.piece().row() == 12);
}

TEST_CASE("turning and dropping on one tick above a narrow well adds exactly two cells") {
  for (int wait = 0; wait < 90; wait += 3) {
    Table table = with_stacks({8, 8, 0, 8, 8, 8});
    table.run(wait);
    table.tap(Key::clockwise);
    table.drop();
    REQUIRE(table.board().field.occupied().count() == 42);
    REQUIRE(table.board().field.coloured().count() == 2);
  }
}

TEST_CASE("a pair locks after 32 ticks of rest in all, or on its eighth floor kick") {
  Table table = with_stacks({});
  table.run_until([&] { return table.piece().height == 0; });
  SECTION("rest") {
    table.run(10);
    table.tap(Key::left);
    REQUIRE(table.run_to(Phase::landing) == 22);
  }
  SECTION("kicks") {
    table.piece().facing = Facing::right;
    for (int kick = 1; kick <= 8; ++kick) {
      REQUIRE(table.board().phase == Phase::steering);
      table.tap_and_step(Key::clockwise);
      table.tap_and_step(Key::anticlockwise);
      table.run(ledge_hang_ticks);
    }
    REQUIRE(table.board().phase == Phase::landing);
  }
}

TEST_CASE("a split half takes its own time to fall") {
  Table table = with_stacks({0, 0, 3, 0, 0, 0});
  table.tap(Key::clockwise);
  table.drop();
  REQUIRE(table.board().field.shown() == Rows{"..R...", "..O...", "..O...", "..OG.."});
  REQUIRE(table.run_to(Phase::entering) == 19 + 16);
}

TEST_CASE("a blob left above the hidden row stays there and blocks the way") {
  Table table = with_stacks({0, 12, 11, 0, 0, 0});
  const auto climb = [&] {
    for (const Key key :
         {Key::clockwise, Key::clockwise, Key::clockwise, Key::clockwise, Key::left}) {
      table.tap_and_step(key);
    }
  };
  climb();
  table.drop();
  REQUIRE(table.board().field.at(1, 12) == Cell::red);
  REQUIRE(table.board().attic[1] == Cell::green);
  table.board().field = with_stacks({0, 5, 11, 0, 0, 0}).board().field;
  table.take("RG");
  climb();
  REQUIRE(table.piece().column == 2);
}

TEST_CASE("no floor kick lifts the pivot above the hidden row") {
  const Table table = with_stacks({12, 12, 0, 0, 0, 0});
  Piece piece{.column = 0, .height = 12 * steps_per_cell, .facing = Facing::right};
  turn(piece, 1, table.state.boards[0].field.occupied());
  REQUIRE(piece.facing == Facing::right);
  REQUIRE(piece.row() == 12);
}

TEST_CASE("filling the losing cell loses, unless that blob pops") {
  // With two reds beneath, the fourth is in the hidden row, where it does not link.
  const int reds = GENERATE(2, 3);
  Table table = with_stacks({0, 0, 11 - reds, 0, 0, 0});
  for (int red = 0; red < reds; ++red) {
    table.board().field.stack(2, Cell::red);
  }
  table.play("RR", {2});
  REQUIRE(table.board().phase == (reds == 3 ? Phase::entering : Phase::out));
}

TEST_CASE("a link takes 55 ticks, or 80 with a fall of one cell and 2 for each cell more") {
  Table table("versus");
  table.board().field = two_chain();
  table.land("RR", {0});
  table.run_to(Phase::flashing);
  REQUIRE(table.run_until([&] { return table.board().chain == 2; }) == 82);
  REQUIRE(table.run_to(Phase::entering) == 55);
  REQUIRE(table.board().record.score == 360);
}

TEST_CASE("the second preview shows 16 ticks after a pair enters") {
  Table table = with_stacks({});
  REQUIRE(visible_previews(table.state, table.board()) == 1);
  REQUIRE(table.run_until([&] { return visible_previews(table.state, table.board()) == 2; }) == 16);
}

}  // namespace
}  // namespace orbcade::blobs
