// The editor's positions, and the links of the chain simulators.
#include "client/games/blobs/training/simulator_links.hpp"
#include "client/games/blobs/training/study.hpp"
#include "common/core/error.hpp"
#include "common/games/blobs/rules/chains/resolve.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::client::blobs {
namespace {

using Rows = std::vector<std::string>;
using rules::Cell;

TEST_CASE("each simulator's link gives the same board") {
  const std::string link = GENERATE(
      "https://puyonexus.com/chainsim/?chain=400000475681",
      "https://puyonexus.com/chainsim/?w=6&amp;h=12&amp;hr=1&amp;chain=000000400000475681",
      "https://ishikawapuyo.net/simu/pe.html?800asK", "http://ips.karou.jp/simu/pe.html?~1.123456",
      "https://ishikawapuyo.net/simu/pe.html?%7E100000123456",
      "https://www.pndsng.com/puyo/index.html?a66ba5becdfg",
      "Look: <https://PNDSNG.com/puyo/index.html?a60aaaaaabaaaaabecdfg>.\r\n",
      "try https://ishikawapuyo.net/simu/pe.html?800asK.",
      "orbcade://practice/#position=blobs.rr-g-b-y-p-o-z");
  CAPTURE(link);
  CHECK(read_link(link).field.shown() == Rows{"R.....", "RGBYPO"});
}

TEST_CASE("blobs that hang in the air fall, and hard garbage becomes a brick") {
  CHECK(read_link("puyonexus.com/chainsim/?chain=40000000000000000A").field.shown() ==
        Rows{"R....#"});
}

TEST_CASE("an ishikawapuyo link brings its pairs, and the moves that it has") {
  // Red and green at the wall, green and red flat, and a blue pair still to be played.
  const Position position = read_link("https://ishikawapuyo.net/simu/ps.html?_c02es1__u04");
  REQUIRE(position.turns.size() == 3);
  CHECK(position.turns[2] == Turn{{Cell::blue, Cell::blue}});
  CHECK(steps_of(position).back().field.shown() == Rows{"G.....", "RGR..."});
}

TEST_CASE("a link that cannot be read says why") {
  const auto [link, why] = GENERATE(table<std::string, std::string>(
      {{"https://puyonexus.com/chainsim/chain/wHyK5", "kept on its site"},
       {"https://puyonexus.com/chainsim/?w=8&h=12&chain=44", "another size"},
       {"https://puyonexus.com/chainsim/?chain=4C4", "sun"},
       {"https://puyonexus.com/chainsim/?chain=44x5", "from \"x5\" on"},
       {"https://puyonexus.com/chainsim/?chain=" + std::string(79, '4'), "larger than"},
       {"https://ishikawapuyo.net/simu/pe.html", "has no board"},
       {"https://ishikawapuyo.net/simu/pe.html?8_c", "middle of a pair"},
       {"https://ishikawapuyo.net/simu/ps.html?_a3", "drops garbage"},
       {"https://ishikawapuyo.net/simu/ps.html?_cm", "outside the board"},
       {"https://pndsng.com/puyo/index.html?a60b", "61 of the board's 78"},
       {"https://pndsng.com/puyo/index.html?a99999999999999999999999", "larger than"},
       {"#position=blobs.rr-g-b", "cut off"},
       {"#position=blobs.rrrrrrrrrrrrrr------z", "column 1"},
       {"#position=blobs.------rr51z", "outside the board"},
       {"https://example.org/?chain=44", "not a link from"}}));
  CHECK_THROWS_WITH(read_link(link), ContainsSubstring(why));
}

TEST_CASE("any position comes back from its text, and a damaged link is refused or is sound") {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Study study({});
    study.add_pairs(random.below(30), random);
    for (int cell = random.below(60); cell > 0; --cell) {
      study.paint(random.below(6), random.below(13), static_cast<Cell>(random.below(8)));
    }
    for (int move = random.below(9); move > 0; --move) {
      study.go_to(study.last_step());
      study.play({1 + random.below(4), static_cast<rules::Facing>(random.below(4))});
    }
    REQUIRE(parse_position(to_text(study.position())) == study.position());

    std::string link = std::array<std::string, 3>{"#position=blobs." + to_text(study.position()),
                                                  "ishikawapuyo.net/?~1.123456_c02es1",
                                                  "pndsng.com/?a66ba5becdfg"}[trial % 3];
    link[random.below(static_cast<int>(link.size()))] = static_cast<char>(random.next());
    try {
      const Position read = read_link(link);
      REQUIRE(parse_position(to_text(read)) == read);
    } catch (const BadInput& refusal) {
      REQUIRE(refusal.what()[0] != '\0');
    }
  }
}

TEST_CASE("a study steps through a chain link by link, and undoes a stroke whole") {
  Study study(parse_position("-rrb-bb-b---rrz"));
  study.remember();
  study.play({0});
  CHECK(study.step().chain == rules::Chain{1, 40});
  CHECK(study.links() == 2);
  study.go_to(study.step_number() + 1);
  CHECK(study.step().chain == rules::Chain{2, 360});
  study.go_to(99);
  CHECK_FALSE(study.step().field.occupied().any());

  study.undo();
  study.remember();
  study.paint(1, 0, Cell::empty);
  study.paint(5, 9, Cell::garbage);
  CHECK(to_text(study.position()) == "-rb-bb-b--o-rrz");
  study.undo();
  CHECK(to_text(study.position()) == "-rrb-bb-b---rrz");
}

TEST_CASE("following the hint fires the chain that it promises") {
  Random random(GENERATE(1, 2, 3));
  Study study(parse_position("brr-brb-yby-yyg-g-g-z"));
  CHECK(study.hint().chain.links == 3);
  study.add_pairs(12, random);
  const rules::Plan plan = study.hint();
  CHECK(plan.chain.links >= 6);
  for (const rules::Move& move : plan.moves) {
    REQUIRE(*study.pair_in_hand() == move.pair);
    study.play(move.placement);
    study.go_to(study.last_step());
  }
  CHECK(study.step().chain == plan.chain);
}

}  // namespace
}  // namespace orbcade::client::blobs
