#include "common/library/rules.hpp"

#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/replay/record_selfplay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace orbcade::rules {
namespace {

void play_out(Match& match) {
  std::vector<Bot> bots;
  bots.reserve(match.seats());
  for (int seat = 0; seat < match.seats(); ++seat) {
    bots.emplace_back(match, seat, 1);
  }
  while (!match.result()) {
    std::vector<std::vector<Input>> moves(bots.size());
    std::ranges::transform(bots, moves.begin(), [&match](Bot& bot) { return bot.decide(match); });
    for (int seat = 0; seat < match.seats(); ++seat) {
      for (const Input& input : moves[seat]) {
        match.apply(seat, input);
      }
    }
    match.step();
  }
}

TEST_CASE("in every mode, the library plays the very match that selfplay does") {
  REQUIRE(modes().size() >= 12);
  for (const Mode& mode : modes()) {
    INFO(mode.game << " " << mode.name);
    Match match({.game = mode.game, .mode = mode.name, .seed = 7, .max_ticks = 900});
    play_out(match);
    const replay::Replay expected = replay::record_selfplay(
        catalogue(), {.game = mode.game, .mode = mode.name, .max_ticks = 900},
        std::vector(mode.min_seats, 1), 7);
    CHECK(match.hash() == expected.result->hash);
    CHECK(match.figures(0).at("score") == expected.result->seats[0][0].second);
    CHECK((replay::Events(replay::decode(match.replay())) == replay::Events(expected)));
  }
}

TEST_CASE("a golden replay opens at any tick, and can be played on from there") {
  for (const auto& file : std::filesystem::directory_iterator(testing::data_file("golden"))) {
    INFO(file.path());
    const std::string bytes = testing::read_text(file.path());
    const replay::Replay golden = replay::decode(bytes);
    const Match ended = Match::from_replay(bytes);
    CHECK(ended.game() == golden.header.setup.game);
    CHECK(ended.mode() == golden.header.setup.mode);
    CHECK(ended.rules_version() == golden.header.setup.rules_version);
    CHECK(ended.hash() == golden.result->hash);
    CHECK(ended.result().value().reason == name(golden.result->outcome.reason));

    Match early = Match::from_replay(bytes, 60);
    CHECK(early.hash() == golden.hashes.at(1));
    CHECK(Match::from_replay(early.replay()).result().value().reason == "abandoned");
    early.step();
    for (int seat = 0; !early.result(); ++seat) {
      REQUIRE_FALSE(early.apply(seat, {"resign"}));
    }
    CHECK(Match::from_replay(early.replay()).hash() == early.hash());
  }
}

TEST_CASE("a match tells which mode, rules and release it got, and refuses newer rules") {
  const Match match({.game = "pool"});
  CHECK(match.mode() == "casual");
  CHECK(match.rules_version() == find_game(catalogue(), "pool").rules_version);
  CHECK(replay::decode(match.replay()).header.release == release());
  CHECK_THROWS_WITH(Match({.game = "pool", .rules_version = match.rules_version() + 1}),
                    ContainsSubstring("newer release"));
}

TEST_CASE("a copy of a match goes on by itself") {
  const Match original({.game = "blobs"});
  Match copy = original;
  copy.step();
  CHECK(copy.view() != original.view());
  REQUIRE_FALSE(copy.apply(0, {"resign"}));
  copy.step();
  CHECK(copy.tick() == 1);
  CHECK(copy.result().value().winner == 1);
  CHECK(original.tick() == 0);
  CHECK_FALSE(original.result());
}

TEST_CASE("each listed input is known, and refused just outside its ranges") {
  for (const Mode& mode : modes()) {
    Match match({.game = mode.game, .mode = mode.name});
    const std::uint64_t before = match.hash();
    for (const InputKind& kind : mode.inputs) {
      Input input{kind.name};
      for (const Range& range : kind.values) {
        input.values.push_back(range.max + 1);
        CHECK(match.apply(0, input) == "a value of the input is out of range");
        input.values.back() = range.max;
      }
      input.values.push_back(0);
      CHECK_THAT(match.apply(0, input).value(), ContainsSubstring("takes at most"));
    }
    for (const char* servers_own : {"halt", "time_out", "drop", ""}) {
      CHECK_THAT(match.apply(0, {servers_own}).value(), ContainsSubstring("has no input"));
    }
    CHECK(match.hash() == before);
  }
}

TEST_CASE("bad arguments throw the library's own error") {
  Match match({.game = "pool"});
  CHECK_THROWS_AS(Match({.game = "chess"}), Error);
  CHECK_THROWS_AS(Match({.game = "pool", .seats = 9}), Error);
  CHECK_THROWS_AS(Match({.game = "pool", .settings = {{"gravity", 1}}}), Error);
  CHECK_THROWS_AS(Match({.game = "bubbles", .mode = "puzzle", .level = "nonsense"}), Error);
  CHECK_THROWS_AS(match.apply(-1, {"resign"}), Error);
  CHECK_THROWS_AS(match.figures(2), Error);
  CHECK_THROWS_AS(Bot(match, 0, 6), Error);
  CHECK_THROWS_AS(Bot(match, 0, 1).decide(Match({.game = "blobs"})), Error);
  CHECK_THROWS_AS(Match::from_replay("not a replay"), Error);
  CHECK_THROWS_AS(Match::from_replay(match.replay(), -1), Error);

  replay::Replay forged = replay::decode(match.replay());
  ++forged.hashes.at(0);
  CHECK_THROWS_AS(Match::from_replay(replay::encode(forged)), Error);
}

}  // namespace
}  // namespace orbcade::rules
