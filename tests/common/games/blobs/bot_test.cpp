#include "common/games/blobs/bot/tactics.hpp"
#include "common/games/blobs/rules/chains/resolve.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/blobs/table.hpp"

namespace orbcade::blobs {
namespace {

// "RR" in column 0 fires five links, for 69 garbage.
Field five_chain() {
  return field_of({".BGYR.", ".RBGYR", ".RBGYR", "YYBGYR"});
}

struct Move {
  Field after;
  Chain chain;
};

Move move_of_level(int level, Table& table, std::string_view pair) {
  table.take(pair);
  const Skill skill = skill_at(level, false);
  Move move{table.board().field};
  place(move.after, table.piece().pair,
        choose_placement(observe(table.state, Seat{0}, skill, 0), skill, 1));
  move.chain = resolve(move.after);
  return move;
}

Selfplay versus_round(std::array<int, 2> levels, int seed, const Jobs& thinker = run_at_once) {
  return {game().modes[0], setup_for("versus", {{"rounds", 1}}), expand_seed(seed), levels,
          thinker};
}

// Level 4's board after it has faced an opponent who never moves, looking every `stride` ticks.
Board played_alone(const Field& field, int ticks, int stride) {
  const Setup setup = setup_for("versus");
  const Mode& mode = game().modes[0];
  const Dealer dealer(expand_seed(1));
  const std::unique_ptr<World> world = mode.start(mode, setup, dealer);
  auto& boards = state_of<State>(*world).boards;
  boards[0].field = field;
  boards[1].duration = max_match_ticks;
  BotDriver bot(mode.make_bot(setup, {Seat{0}, 4, 1}), run_at_once);
  for (int tick = 0; tick < ticks; ++tick) {
    for (const Input& input : tick % stride == 0 ? bot.play(*world) : TickInputs{}) {
      world->apply(Seat{0}, input);
    }
    world->step();
    world->deal(dealer);
  }
  REQUIRE(state_of<State>(*world).round == 0);
  return boards[0];
}

TEST_CASE("the top level builds on until an attack comes, and then counters") {
  Table table("versus");
  table.board(0).field = five_chain();
  table.board(1).field = five_chain();
  REQUIRE(move_of_level(5, table, "RR").chain.links == 0);
  table.board().garbage.ready = 40;
  REQUIRE(move_of_level(5, table, "RR").chain.links == 5);
}

TEST_CASE("a bot reads an opponent's chain before its garbage is sent") {
  Table table("versus");
  table.freeze(0);
  table.board(1).field = five_chain();
  table.land("RR", {0}, 1);
  const Situation seen = observe(table.state, Seat{0}, skill_at(5, false), 0);
  REQUIRE(seen.threat == 69);
  const int ticks = table.run_until([&] { return table.board().garbage.ready > 0; });
  REQUIRE(std::abs(seen.ticks_to_threat - ticks) < 30);
}

TEST_CASE("the top level finishes an opponent who has no answer") {
  Table table("versus");
  table.board(0).field = five_chain();
  for (int row = 0; row < 6; ++row) {
    table.board(1).field.fill(table.board(1).field.surface(), Cell::garbage);
  }
  REQUIRE(move_of_level(5, table, "RR").chain.links == 5);
  REQUIRE(move_of_level(4, table, "RR").chain.links == 0);
}

TEST_CASE("the top level harasses with a short chain and keeps its long one") {
  Table table("versus");
  table.board(0).field = field_of(
      {"....B.", "....P.", "...BP.", "...BP.", "..OBOO", ".BGYRO", ".RBGYR", ".RBGYR", "YYBGYR"});
  table.board(1).field = five_chain();
  table.board(0).garbage.drop_points = 300;
  Move move = move_of_level(5, table, "PP");
  REQUIRE(move.chain.links == 2);
  place(move.after, {Cell::red, Cell::red}, {0});
  REQUIRE(resolve(move.after).links == 5);
}

TEST_CASE("a bot digs its way out of garbage") {
  Field buried = five_chain();
  for (int row = 0; row < 2; ++row) {
    buried.fill(buried.surface(), Cell::garbage);
  }
  const Field later = played_alone(buried, 2400, 1).field;
  REQUIRE(later.occupied().without(later.coloured()).count() <= 4);
}

TEST_CASE("a bot is shown no pair that a player could not see") {
  Table table("versus");
  table.take("RG");
  REQUIRE(table.board().supply.pairs.size() > 2);
  const auto seen = [&] { return observe(table.state, Seat{0}, skill_at(5, false), 0); };
  REQUIRE(seen().own.pairs.size() == 2);
  table.run(second_preview_ticks);
  REQUIRE(seen().own.pairs.size() == 3);
  REQUIRE(seen().rival->pairs.size() == 3);
}

TEST_CASE("no bot presses faster than twelve keys a second") {
  Selfplay match = versus_round({5, 5}, 1);
  std::array<Tick, 2> last_press{Tick{-60}, Tick{-60}};
  int shortest_gap = 60;
  while (number(match.world().tick()) < 1500) {
    for (const TimedInput& timed : match.play_tick()) {
      if (timed.input.kind == kind::press) {
        shortest_gap = std::min(shortest_gap, timed.tick - last_press[index(timed.seat)]);
        last_press[index(timed.seat)] = timed.tick;
      }
    }
  }
  REQUIRE(shortest_gap == 5);
}

TEST_CASE("each level wins most rounds against the level two below") {
  for (int level = 2; level <= max_bot_level; ++level) {
    int wins = 0;
    for (int seed = 1; seed <= 8; ++seed) {
      wins += versus_round({level, level - 2}, seed).play_to_end().winner == Seat{0} ? 1 : 0;
    }
    INFO("level " << level);
    REQUIRE(wins >= 6);
  }
}

TEST_CASE("a bot whose thoughts never come still plays sensibly") {
  Selfplay match = versus_round({5, 5}, 1, [](const std::function<void()>& /*job*/) {});
  while (number(match.world().tick()) < 2400) {
    match.play_tick();
  }
  const Record& record = state_of<State>(match.world()).boards[0].record;
  REQUIRE(record.pieces > 20);
  REQUIRE(record.popped > 8);
}

TEST_CASE("a bot that misses two ticks in three still builds its chain") {
  REQUIRE(played_alone({}, 4200, 3).record.best_chain >= 7);
}

}  // namespace
}  // namespace orbcade::blobs
