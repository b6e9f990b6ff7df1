#include "common/games/blobs/rules/chains/resolve.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "common/games/blobs/bot/evaluate.hpp"
#include "tests/common/games/blobs/table.hpp"
#include "tests/support/files.hpp"

namespace orbcade::blobs {
namespace {

using Json = nlohmann::ordered_json;
using Spot = std::pair<int, int>;

Json answer_to(const Json& line) {
  const auto question = game().parse_question(line);
  question->compute();
  Json answer;
  question->answer(answer);
  return answer;
}

// The rules a cell at a time, sharing no code with the bitboards.
struct PlainBoard {
  std::array<std::vector<Cell>, columns> stacks;

  static std::array<Spot, 4> around(Spot s) {
    const auto [x, y] = s;
    return {{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}};
  }
  Cell seen_at(Spot spot) const {
    const auto [x, y] = spot;
    const bool inside = x >= 0 && x < 6 && y >= 0 && y < 12 && y < std::ssize(stacks[x]);
    return inside ? stacks[x][y] : Cell::empty;
  }
  void gather(Spot spot, int colour, std::set<Spot>& group) const {
    if (colour >= 0 && colour_of(seen_at(spot)) == colour && group.insert(spot).second) {
      for (const Spot& next : around(spot)) {
        gather(next, colour, group);
      }
    }
  }
  void remove(const std::set<Spot>& popped) {
    const PlainBoard before = *this;
    for (int x = 0; x < 6; ++x) {
      stacks[x].clear();
      for (int y = 0; y < std::ssize(before.stacks[x]); ++y) {
        const bool hit =
            std::ranges::any_of(around({x, y}), [&](Spot s) { return popped.contains(s); });
        const Cell seen = before.seen_at({x, y});
        if (hit && seen == Cell::brick) {
          stacks[x].push_back(Cell::cracked_brick);
        } else if (!popped.contains({x, y}) &&
                   !(hit && (seen == Cell::garbage || seen == Cell::cracked_brick))) {
          stacks[x].push_back(before.stacks[x][y]);
        }
      }
    }
  }
  int pop(int links_before) {
    constexpr std::array powers{0,   8,   16,  32,  64,  96,  128, 160, 192, 224,
                                256, 288, 320, 352, 384, 416, 448, 480, 512, 544};
    std::set<Spot> popped;
    std::set<int> colours;
    int bonus = powers.at(links_before);
    for (int cell = 0; cell < 72; ++cell) {
      const Spot spot{cell % 6, cell / 6};
      std::set<Spot> group;
      gather(spot, colour_of(seen_at(spot)), group);
      if (group.size() >= 4 && !popped.contains(spot)) {
        popped.insert(group.begin(), group.end());
        colours.insert(colour_of(seen_at(spot)));
        bonus += std::array{0, 2, 3, 4, 5, 6, 7, 10}[std::min<std::size_t>(group.size(), 11) - 4];
      }
    }
    remove(popped);
    bonus += std::array{0, 0, 3, 6, 12, 24}[colours.size()];
    return 10 * static_cast<int>(popped.size()) * std::max(bonus, 1);
  }
  Chain resolve() {
    Chain chain;
    while (const int points = pop(chain.links)) {
      chain = {chain.links + 1, chain.score + points};
    }
    return chain;
  }
  Field field() const {
    Field made;
    for (int x = 0; x < 6; ++x) {
      for (const Cell cell : stacks[x]) {
        made.stack(x, cell);
      }
    }
    return made;
  }
};

PlainBoard random_board(Random& random) {
  PlainBoard board;
  const int colours = random.between(2, 5);
  for (auto& stack : board.stacks) {
    for (int left = std::min(random.between(0, 18), rows); left > 0; --left) {
      const int colour = random.below(colours);
      const std::array odd{Cell::garbage, Cell::brick, Cell::cracked_brick, ghost(colour)};
      stack.push_back(random.below(5) == 0 ? odd[random.below(4)] : blob(colour));
    }
  }
  return board;
}

TEST_CASE("sim gives puyoai's answer for every reference board") {
  const auto lines = testing::read_lines(testing::data_file("blobs/chains.jsonl"));
  REQUIRE(lines.size() == 300);
  for (const std::string& text : lines) {
    const Json line = Json::parse(text);
    const Json answer = answer_to(line);
    INFO(line["id"]);
    for (const char* key : {"chain", "score", "after", "all_clear"}) {
      REQUIRE(answer[key].dump() == line[key].dump());
    }
  }
}

TEST_CASE("the vector path, the portable path and a plain model agree on random boards") {
  Random random(1);
  int longest = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    PlainBoard plain = random_board(random);
    const Field before = plain.field();
    const Chain expected = plain.resolve();
    longest = std::max(longest, expected.links);
    for (const CodePath path : {CodePath::portable, best_code_path()}) {
      Field field = before;
      REQUIRE(resolve(field, path) == expected);
      REQUIRE(field == plain.field());
    }
  }
  REQUIRE(longest >= 6);
}

TEST_CASE("five fours in five colours score 4800") {
  Field field = field_of({"RGBYP.", "RGBYP.", "RGBYP.", "RGBYP."});
  REQUIRE(resolve(field) == Chain{1, 4800});
}

TEST_CASE("a bot finds exactly the pops that one or two more blobs would make") {
  Random random(2);
  for (int trial = 0; trial < 400; ++trial) {
    Field field = random_board(random).field();
    resolve(field);
    const Reach reach(heights_of(field));
    std::set<std::uint64_t> found;
    for_each_trigger(field, Joins(field), reach,
                     [&](int, int, Field& primed) { found.insert(hash_of(primed)); });
    std::set<std::uint64_t> expected;
    for (int choice = reach.first * 5; choice < (reach.last + 1) * 5; ++choice) {
      Field primed = field;
      for (int added = 0; added < 2 && !Joins(primed).cores().any(); ++added) {
        primed.stack(choice / 5, blob(choice % 5));
      }
      if (Joins(primed).cores().any()) {
        expected.insert(hash_of(primed));
      }
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("sim forgives case and spaces, and names what it cannot read") {
  const auto ask = [](const char* text) { return answer_to(Json::parse(text)).dump(); };
  REQUIRE(ask(R"({"board":["......", "r . . . . .", " RRRo..\r"]})") ==
          R"({"chain":1,"score":40,"after":[],"all_clear":true})");
  REQUIRE(ask(R"({"board":[]})") == R"({"chain":0,"score":0,"after":[],"all_clear":false})");
  REQUIRE_THROWS_WITH(ask("{}"), ContainsSubstring("\"board\""));
  REQUIRE_THROWS_WITH(ask(R"({"board":[7]})"), ContainsSubstring("row 0 must be text"));
  REQUIRE_THROWS_WITH(ask(R"({"board":["RRRRRR","RRX..."]})"), ContainsSubstring("1, column 2"));
  REQUIRE_THROWS_WITH(ask(R"({"board":["RRR"]})"), ContainsSubstring("has 3 cells"));
  REQUIRE_THROWS_WITH(ask(R"({"board":[".R....","R....."]})"), ContainsSubstring("floats"));
  REQUIRE_THROWS_WITH(answer_to({{"board", Rows(14, "O.....")}}), ContainsSubstring("14 rows"));
}

}  // namespace
}  // namespace orbcade::blobs
