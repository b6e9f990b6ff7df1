#include "client/screens/studio/model/inspection.hpp"
#include "client/screens/studio/model/library.hpp"
#include "client/screens/studio/model/review.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/replay/record_selfplay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/tally.hpp"

namespace orbcade::client::studio {
namespace {

replay::Replay recorded(std::string_view game, std::string_view mode, int max_ticks) {
  Setup setup{.game = std::string(game), .mode = std::string(mode), .max_ticks = max_ticks};
  complete_setup(catalogue(), setup);
  return replay::record_selfplay(catalogue(), setup, std::vector(setup.seats, 1), 7);
}

std::shared_ptr<const ReplayIndex> index_of(replay::Replay replay) {
  return std::make_shared<const ReplayIndex>(catalogue(), std::move(replay));
}

std::shared_ptr<const ReplayIndex> ripple_index() {
  return index_of(recorded("ripple", "versus", max_match_ticks));
}

TEST_CASE("in every game and mode, seeking about equals playing straight through") {
  Random random(1);
  for (const Game* game : catalogue()) {
    for (const Mode& mode : game->modes) {
      INFO(game->name << " " << mode.name);
      ReplayPlayer replay_player(index_of(recorded(game->name, mode.name, 3000)));
      const replay::Replay& replay = replay_player.replay_index()->replay();
      REQUIRE(replay_player.replay_index()->flaws().empty());
      std::vector<std::uint64_t> hashes;
      replay::Playback straight(catalogue(), replay);
      for (; straight.tick() < replay.end; straight.step()) {
        hashes.push_back(straight.world().hash());
      }
      hashes.push_back(replay.result->hash);

      for (int seek = 0; seek < 60; ++seek) {
        const int wanted = seek % 3 == 0 ? random.between(-50, number(replay.end) + 300)
                                         : number(replay_player.tick()) + random.between(-70, 70);
        replay_player.seek(Tick{wanted});
        REQUIRE(number(replay_player.tick()) == std::clamp(wanted, 0, number(replay.end)));
        REQUIRE(replay_player.confirmed().hash() == hashes[number(replay_player.tick())]);
      }
    }
  }
}

TEST_CASE("a replay plays from a tenth of real time to sixteen times it, and stops at the end") {
  ReplayPlayer replay_player(ripple_index());
  replay_player.change_speed(-99);
  for (int frame = 0; frame < 105; ++frame) {
    replay_player.advance(1.0 / 60);
  }
  CHECK(replay_player.tick() == Tick{10});
  CHECK(replay_player.confirmed_fraction() == Approx(0.5));
  replay_player.change_speed(99);
  CHECK(replay_player.advance(1) == Approx(16));
  CHECK(replay_player.tick() == Tick{970});
  CHECK(replay_player.jumps() == 0);

  replay_player.advance(1e9);
  CHECK_FALSE(replay_player.playing());
  CHECK(replay_player.confirmed().outcome().has_value());
  replay_player.play(true);
  CHECK(replay_player.tick() == Tick{0});
}

TEST_CASE("stepping pauses, and a step back undoes a step forward") {
  ReplayPlayer replay_player(ripple_index());
  replay_player.seek(Tick{299});
  const std::uint64_t hash = replay_player.confirmed().hash();
  replay_player.step(1);
  CHECK(replay_player.advance(1) == 0);
  CHECK(replay_player.tick() == Tick{300});
  replay_player.step(-1);
  CHECK(replay_player.confirmed().hash() == hash);
}

TEST_CASE("skipping visits each marked tick, both ways") {
  ReplayPlayer replay_player(ripple_index());
  replay_player.play(false);
  std::vector<Tick> marked{Tick{0}};
  for (const TimedMark& timed : replay_player.replay_index()->marks()) {
    if (marked.back() != timed.tick) {
      marked.push_back(timed.tick);
    }
  }
  marked.push_back(replay_player.replay_index()->end());
  REQUIRE(marked.size() > 12);
  for (std::size_t next = 1; next < marked.size(); ++next) {
    replay_player.skip(1);
    REQUIRE(replay_player.tick() == marked[next]);
  }
  for (std::size_t next = marked.size() - 1; next-- > 0;) {
    replay_player.skip(-1);
    REQUIRE(replay_player.tick() == marked[next]);
  }
}

TEST_CASE("a loop keeps play inside its range, whichever end was given first") {
  ReplayPlayer replay_player(ripple_index());
  replay_player.set_loop(TickRange{Tick{260}, Tick{200}});
  for (int frame = 0; frame < 50; ++frame) {
    replay_player.advance(0.11);
    REQUIRE((replay_player.tick() > Tick{200} && replay_player.tick() <= Tick{260}));
  }
  CHECK(replay_player.jumps() == 5);
  replay_player.set_loop(TickRange{Tick{9}, Tick{9}});
  CHECK_FALSE(replay_player.loop());
}

TEST_CASE("the graphs end on the figures of the result, and attack sums its marks") {
  const auto replay_index = index_of(replay::record_selfplay(
      catalogue(), {.game = "bubbles", .max_ticks = 6000}, std::vector{3, 3}, 7));
  int sent = 0;
  for (const TimedMark& timed : replay_index->marks()) {
    sent += timed.mark.kind == "attack" && timed.mark.seat == Seat{1} ? timed.mark.size : 0;
  }
  REQUIRE(sent > 0);
  CHECK(replay_index->series()[1].at(Seat{1}, replay_index->end()) == sent);
  CHECK(replay_index->series()[0].at(Seat{1}, replay_index->end()) ==
        replay_index->replay().result->seats[1][0].second);
  CHECK(replay_index->series()[0].at(Seat{1}, Tick{0}) == 0);
}

TEST_CASE("a flawed replay can be watched up to its flaw, which is named") {
  replay::Replay replay = recorded("ripple", "versus", 2000);
  Tick flawed_at{};
  std::string words;
  SECTION("cut off") {
    replay = replay::cut_at(replay, flawed_at = Tick{700});
    words = "cut off";
  }
  SECTION("a wrong hash") {
    ++replay.hashes[9];
    flawed_at = Tick{540};
    words = "differs";
  }
  SECTION("a refused input") {
    replay.inputs.insert(replay.inputs.begin() + 2, replay.inputs[2]);
    flawed_at = replay.inputs[2].tick;
    words = "you have had your click";
  }
  ReplayPlayer replay_player(index_of(replay));
  REQUIRE(replay_player.replay_index()->flaws().size() == 1);
  CHECK(replay_player.replay_index()->flaws()[0].tick == flawed_at);
  CHECK_THAT(replay_player.replay_index()->flaws()[0].message.text(), ContainsSubstring(words));
  replay_player.advance(1000);
  CHECK(replay_player.tick() >= flawed_at);
}

TEST_CASE("the inspector shows just what a tick changed") {
  replay::Replay replay;
  replay.header.setup.game = "tally";
  replay.inputs = {{Tick{4}, Seat{1}, {testing::tally::add, {3}}}};
  replay.end = Tick{10};
  const ReplayIndex replay_index(testing::tally::catalogue(), replay);
  const std::int64_t total = replay_index.series()[0].at(Seat{1}, Tick{5});
  std::vector<std::string> changes;
  for (const FieldRow& row : inspect_tick(replay_index, Tick{5})) {
    if (row.was) {
      changes.push_back(row.path + ": " + *row.was + " > " + row.value);
    }
  }
  CHECK(changes == std::vector<std::string>{
                       "tick: 4 > 5", "totals: [0 0 0 0] > [0 " + std::to_string(total) + " 0 0]"});
  CHECK(inspect_tick(replay_index, Tick{0}).back().path == "standing.stopped");
  CHECK(input_text(replay_index.mode(), replay.inputs[0].input) == "add amount=3");
}

TEST_CASE("the library searches, filters and sorts, and lists a damaged file with its error") {
  const testing::ScratchFolder folder;
  replay::Replay won = recorded("ripple", "versus", max_match_ticks);
  won.header.players[index(*won.result->outcome.winner)] = {"me", "Zoë"};
  won.header.started = 1'000'000'000;
  replay::save(won, folder / "2001/won.orbreplay");
  replay::Replay cut = replay::cut_at(recorded("bubbles", "endless", 600), Tick{300});
  cut.header.started = 1'100'000'000;
  replay::save(cut, folder / "cut.ORBREPLAY");
  testing::write_text(folder / "junk.orbreplay", "no replay");
  testing::write_text(folder / "notes.txt", "no replay");

  Library library(folder.path());
  while (library.read_next()) {
  }
  const auto found = [&library](const Query& query) {
    std::string names;
    for (const Entry* entry : library.find(query)) {
      names += entry->file.stem().string() + " ";
    }
    return names;
  };
  CHECK(found({}) == "cut won junk ");
  CHECK(found({.order = Order::longest}) == "won cut junk ");
  CHECK(found({.words = "  ZOE  2001-09 "}) == "won ");
  CHECK(found({.words = "zoe endless"}).empty());
  CHECK(found({.game = "bubbles"}) == "cut ");
  CHECK(found({.ending = Ending::won, .player = "me"}) == "won ");
  CHECK(found({.ending = Ending::lost, .player = "me"}).empty());
  CHECK(found({.ending = Ending::flawed}) == "cut junk ");
  CHECK_FALSE(library.find({.words = "junk"}).at(0)->error.empty());
  CHECK(Library(folder / "missing").unread() == 0);

  library.annotate(folder / "2001/won.orbreplay", {"Das \"Große\" Finale", true});
  library.remove(folder / "junk.orbreplay");
  for (library = Library(folder.path()); library.read_next();) {
  }
  CHECK(found({}) == "cut won ");
  CHECK(found({.words = "FINALE"}) == "won ");
  CHECK(found({.starred = true}) == "won ");
}

TEST_CASE("in every game, review finds better play than a weak bot's, and it can be watched") {
  for (const Game* game : catalogue()) {
    INFO(game->name);
    const auto replay_index = index_of(recorded(game->name, "", 5400));
    std::optional<BetterLine> better;
    TurningPoint found;
    for (const TurningPoint& point : turning_points(*replay_index, Seat{0})) {
      if (!better) {
        found = point;
        better = find_better_line(*replay_index, point);
      }
    }
    REQUIRE(better);
    CHECK(better->margin > 0);
    const ReplayIndex line(catalogue(), better->replay);
    CHECK(line.end() == better->replay.end);
    CHECK(line.at(found.played.from).world().hash() ==
          replay_index->at(found.played.from).world().hash());
    CHECK(line.at(line.end()).world().hash() != replay_index->at(line.end()).world().hash());
  }
}

TEST_CASE("the turning points of a ripple seat are the rounds that it lost") {
  const auto replay_index = ripple_index();
  std::vector<Tick> lost;
  for (const TimedMark& timed : replay_index->marks()) {
    if (timed.mark.kind == "round" && timed.mark.seat != Seat{0}) {
      lost.push_back(timed.tick);
    }
  }
  std::vector<Tick> ends;
  for (const TurningPoint& point : turning_points(*replay_index, Seat{0})) {
    ends.push_back(point.played.to);
  }
  REQUIRE_FALSE(lost.empty());
  CHECK(ends == lost);
}

TEST_CASE("a round that nobody wins is marked as a draw, which Review counts for no seat") {
  // With no input, both seats do just the same.
  Setup setup{.game = GENERATE("blobs", "bubbles", "ripple")};
  const Mode& mode = complete_setup(catalogue(), setup);
  const Dealer dealer(expand_seed(1));
  const std::unique_ptr<World> world = mode.start(mode, setup, dealer);
  std::optional<Mark> end;
  for (world->deal(dealer); !end && !world->outcome(); world->deal(dealer)) {
    world->step();
    for (const Mark& mark : world->marks()) {
      end = ends_round(mark) ? mark : end;
    }
  }
  CAPTURE(setup.game);
  CHECK(end.value().kind == "draw");
}

}  // namespace
}  // namespace orbcade::client::studio
