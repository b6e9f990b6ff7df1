#include "common/games/blobs/rules/board.hpp"
#include "common/games/blobs/rules/garbage.hpp"
#include "tests/common/games/blobs/table.hpp"
#include "tests/support/conformance.hpp"

namespace orbcade::blobs {
namespace {

int garbage_on(const Board& board) {
  return board.field.occupied().without(board.field.coloured()).count();
}

void fire(Table& table, const Field& field, int seat = 0) {
  table.board(seat).field = field;
  table.play("RR", {0}, seat);
}

TEST_CASE("every blobs mode conforms") {
  testing::check_conformance(game());
}

// Replays depend on this. If it fails, the change belongs in a new version of the rules.
TEST_CASE("each version of the blobs rules keeps its signature") {
  const int version = GENERATE(1, 2);
  Hasher signature;
  for (Table table : {Table("versus", {{"ghosts", 1}, {"bricks", 1}, {"colours", 3}}, 3, version),
                      Table("arcade", {}, 1, version), Table("drill", {{"colours", 3}}, 1, version),
                      Table("tutorial", {}, 1, version)}) {
    Random random(1);
    for (int tick = 0; tick < 12'000; ++tick) {
      const int seat = random.below(table.state.options.seats);
      const int key = random.below(5);
      const int action = random.below(8);
      if (action == 0) {
        table.send(pressing(static_cast<Key>(key)), seat);
      } else if (action < 5) {
        table.send(releasing(static_cast<Key>(key % 3)), seat);
      }
      table.run(1);
      signature.add(table.state);
    }
  }
  REQUIRE(signature.result() == (version == 1 ? 0x64ee4ad38b7427e1U : 0x2c85f8e3ded33bb4U));
}

TEST_CASE("points become garbage at 70 each, and the leftover is kept") {
  Table table("versus");
  table.freeze(1);
  fire(table, two_chain());
  REQUIRE(table.board().record.sent == 5);
  REQUIRE(table.board().garbage.leftover == 10);
  table.board().garbage.drop_points = 40;
  fire(table, three_chain());
  REQUIRE(table.board().record.sent == 5 + 15);
  REQUIRE(table.board().garbage.leftover == 0);
}

TEST_CASE("garbage is in the tray as its link scores, and is free to fall as its chain ends") {
  Table table("versus");
  table.freeze(1);
  table.board().field = three_chain();
  table.land("RR", {0});
  const Garbage& tray = table.board(1).garbage;
  table.run_until([&] {
    REQUIRE(tray.in_tray() == table.board().record.sent);
    return tray.ready > 0;
  });
  CHECK(table.board().phase == Phase::entering);
  CHECK(table.board().age == 0);
  CHECK(tray.ready == 14);
}

TEST_CASE("a longer delay holds back only a first link, and by its excess") {
  Table table("versus");
  table.freeze(1);
  table.state.delay = {max_delay_ticks};
  table.board().field = two_chain();
  table.board().garbage.drop_points = 100;
  table.land("RR", {0});
  const Garbage& tray = table.board(1).garbage;
  CHECK(table.run_until([&] { return table.board().record.sent > 0; }) == 46);
  CHECK(table.run_until([&] { return tray.in_tray() > 0; }) == 14);
  table.run_to(Phase::collapsing);
  table.run_to(Phase::bursting);
  CHECK(tray.in_tray() == table.board().record.sent);
}

TEST_CASE("the garbage that would fall first is offset first, whoever sent it") {
  Table table("versus", {}, 3);
  const int sooner = GENERATE(1, 2);
  table.state.firings[sooner].ends = Tick{100};
  table.state.firings[3 - sooner].ends = Tick{200};
  Garbage& tray = table.board().garbage;
  tray.waiting = {0, 6, 6};
  attack_with(table.state, Seat{0}, 8 * 70);
  CHECK(tray.waiting[sooner] == 0);
  CHECK(tray.waiting[3 - sooner] == 4);
}

TEST_CASE("a chain offsets its own tray first, and what is left still falls") {
  Table table("versus");
  table.freeze(1);
  const int incoming = GENERATE(3, 9);
  table.board().garbage.ready = incoming;
  fire(table, two_chain());
  REQUIRE(table.board().record.sent == std::max(5 - incoming, 0));
  REQUIRE(garbage_on(table.board()) == std::max(incoming - 5, 0));
}

TEST_CASE("attacks that cross cancel, whichever left first") {
  Table table("versus");
  table.freeze(0);
  table.freeze(1);
  table.run(default_delay_ticks);
  const int gap = GENERATE(0, 1, 45);
  const auto [first, second] = GENERATE(std::pair{10, 4}, std::pair{4, 10});
  attack_with(table.state, Seat{0}, first * 70);
  table.run(gap);
  attack_with(table.state, Seat{1}, second * 70);
  table.run(60);
  REQUIRE(table.board(0).garbage.in_tray() == std::max(second - first, 0));
  REQUIRE(table.board(1).garbage.in_tray() == std::max(first - second, 0));
}

TEST_CASE("with four players, an attack reaches every opponent whole") {
  Table table("versus", {}, 4);
  fire(table, two_chain(), 2);
  table.run_until([&] { return table.board(2).garbage.flying.empty(); });
  for (const int seat : {0, 1, 3}) {
    REQUIRE(table.board(seat).garbage.in_tray() + garbage_on(table.board(seat)) == 5);
  }
}

TEST_CASE("garbage falls in whole rows, then in distinct columns, thirty at most") {
  Table table("versus");
  table.board().garbage.ready = 34;
  REQUIRE(drop_garbage(table.board()) == Bits::in_every_column(0b11111));
  const Bits rest = drop_garbage(table.board());
  REQUIRE((rest & Bits::in_every_column(0b100000)).count() == 4);
  REQUIRE(table.board().garbage.ready == 0);
}

TEST_CASE("thirty garbage beside a full column overwrites nothing") {
  Table table("versus");
  Field& field = table.board().field;
  for (int y = 0; y < rows; ++y) {
    field.stack(0, blob(y % 2));
  }
  const Field before = field;
  table.board().garbage.ready = 30;
  REQUIRE(drop_garbage(table.board()).count() == 25);
  REQUIRE(field.of_colour(0) == before.of_colour(0));
  REQUIRE(field.of_colour(1) == before.of_colour(1));
}

TEST_CASE("an all clear adds thirty garbage to the next chain only") {
  Table table("versus");
  table.freeze(1);
  fire(table, field_of({".RR..."}));
  REQUIRE(table.board().record.sent == 0);
  fire(table, two_chain());
  REQUIRE(table.board().record.sent == 35);
  REQUIRE(table.board().record.score == 40 + 360 + 2100);
  REQUIRE_FALSE(table.board().garbage.all_clear);
}

TEST_CASE("margin time lowers the target every 16 seconds") {
  Table table("versus");
  table.state.stage_age = 96 * 60 - 1;
  REQUIRE(target_points(table.state, Seat{0}) == 70);
  ++table.state.stage_age;
  for (const int target : {52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1, 1, 1, 1, 1, 1}) {
    REQUIRE(target_points(table.state, Seat{0}) == target);
    table.state.stage_age += 16 * 60;
  }
}

TEST_CASE("a handicap starts a board on garbage and makes its attacks dearer") {
  Table table("versus", {{"handicap_1", 2}});
  REQUIRE(garbage_on(table.board(0)) == 0);
  REQUIRE(table.board(1).field.shown() == Rows{"OOOOOO", "OOOOOO"});
  REQUIRE(target_points(table.state, Seat{1}) == 90);
}

TEST_CASE("all seats get the same pairs at any pace, in balanced bags that never loop") {
  State state = start(setup_for("versus"));
  const Dealer dealer(expand_seed(3));
  std::array<std::vector<Pair>, 2> dealt;
  for (int turn = 0; dealt[1].size() < 256; ++turn) {
    deal(state, dealer);
    const int seat = turn % 3 == 0 ? 1 : 0;
    dealt[seat].push_back(state.boards[seat].supply.pairs.front());
    state.boards[seat].supply.pairs.erase(0);
  }
  REQUIRE(std::equal(dealt[1].begin(), dealt[1].end(), dealt[0].begin()));
  REQUIRE_FALSE(std::equal(dealt[0].begin() + 2, dealt[0].begin() + 20, dealt[0].begin() + 130));
  std::array<int, max_colours> counts{};
  for (int pair = 0; pair < 128; ++pair) {
    ++counts[colour_of(dealt[0][pair].pivot)];
    ++counts[colour_of(dealt[0][pair].partner)];
    REQUIRE((pair >= 2 || counts[3] == 0));
  }
  REQUIRE(counts == std::array{64, 64, 64, 64, 0});
}

TEST_CASE("the first to two rounds wins") {
  Table table("versus");
  for (const int loser : {0, 1, 0}) {
    REQUIRE_FALSE(outcome(table.state));
    table.run_until([&] { return table.state.stage == Stage::playing; });
    knock_out(table.board(loser), table.state.tick);
    table.run_until([&] { return table.state.stage == Stage::result; });
    REQUIRE(table.state.round_winner == 1 - loser);
  }
  table.run(result_ticks);
  REQUIRE(outcome(table.state) == Outcome{Seat{1}});
}

TEST_CASE("losses on one tick draw the round, and a tick apart they do not") {
  Table table("versus");
  const int gap = GENERATE(0, 1);
  knock_out(table.board(1), table.state.tick);
  table.run(gap);
  knock_out(table.board(0), table.state.tick);
  table.run_until([&] { return table.state.stage == Stage::result; });
  REQUIRE(table.state.round_winner == (gap == 0 ? nobody : 0));
}

TEST_CASE("the chain of a seat that leaves runs to its end, and the seat sits out later rounds") {
  Table table("versus", {}, 3);
  table.freeze(1);
  table.board().field = three_chain();
  table.land("RR", {0});
  table.run_until([&] { return table.board().record.sent > 0; });
  retire(table.state, Seat{0});
  const Tick left = table.state.tick;
  table.run_to(Phase::out);
  REQUIRE(table.board().out_at == left);
  REQUIRE(table.board(1).garbage.ready == 14);
  table.run_until([&] { return table.state.round == 1; });
  REQUIRE(table.board(0).phase == Phase::out);
  REQUIRE(table.board(2).phase == Phase::entering);
}

TEST_CASE("in teams, an attack spares the partner, and a team stands while one of it does") {
  Table table("teams");
  fire(table, two_chain(), 2);
  table.run_until([&] { return table.board(2).garbage.flying.empty(); });
  for (const int seat : {0, 1, 3}) {
    CHECK(table.board(seat).garbage.in_tray() + garbage_on(table.board(seat)) ==
          (seat == 0 ? 0 : 5));
  }
  retire(table.state, Seat{0});
  retire(table.state, Seat{1});
  table.run(200);
  CHECK(table.state.stage != Stage::result);
  table.freeze(2);
  table.run_until([&] { return table.state.stage == Stage::result; });
  CHECK((table.board(0).wins == 1 && table.board(2).wins == 1 && table.board(3).wins == 0));
}

}  // namespace
}  // namespace orbcade::blobs
