#include "common/core/error.hpp"
#include "common/core/fields.hpp"
#include "common/games/bubbles/bot/solver.hpp"
#include "common/games/bubbles/levels/campaign.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/bubbles/scenes.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::bubbles {
namespace {

const std::string clean_file = "[Level]\n06,06,00,02,20,21,22,08\n01,03,00,04,05,07,00\n";
const Rows clean_rows{"6602BRS8", "1304570"};

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

std::string first_problem(const std::string& text) {
  const LevelFile file = read_levels(text);
  return file.problems.empty() ? "" : file.problems.front().describe("a.lvl");
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t time = 0; time < times; ++time) {
    all += text;
  }
  return all;
}

}  // namespace

TEST_CASE("a level file reads the same however it was saved") {
  const std::u16string wide(clean_file.begin(), clean_file.end());
  const std::vector<std::string> variants{
      clean_file,
      replaced(clean_file, "\n", "\r\n"),
      replaced(clean_file, "\n", "\r"),
      "\xef\xbb\xbf" + clean_file,
      as_utf16(u"\ufeff" + wide, false),
      as_utf16(u"\ufeff" + wide, true),
      as_utf16(wide, false),
      replaced(clean_file, "Level", "level"),
      replaced(clean_file, "[Level]", "  [ LEVEL 12 ],,,,,,,"),
      replaced(clean_file, ",0", ","),
      replaced(clean_file, ",", " "),
      replaced(clean_file, ",", "\t"),
      replaced(clean_file, ",", ";"),
      replaced(clean_file, ",", " ,\xc2\xa0"),
      replaced(clean_file, "\n", ",\n"),
      replaced(clean_file, "\n", "\n\n \t\n,,,,,,,\n;;;;;;;\n"),
      replaced(clean_file, "\n", " # a note, with 06\n// more\n; and more\n"),
      replaced(clean_file, "\n", " ; a note\n"),
      replaced(clean_file, ",00,", ",,"),
      replaced(clean_file, "07,00", "07"),
      replaced(clean_file, "07,00", "07,00,06"),
      "\"" + replaced(replaced(clean_file, ",", "\",\""), "\n", "\"\n\"") + "\"",
      "My levels: set 2\n=========\n\n" + clean_file,
      "format = 1\n" + clean_file + "Format: 01\n",
      "Format: 8 by 10\n" + clean_file,
      clean_file.substr(0, clean_file.size() - 1),
      clean_file + repeated("00,00,00,00,00,00,00,00\n", 8),
  };
  for (const std::string& text : variants) {
    INFO(text);
    const LevelFile file = read_levels(text);
    REQUIRE(first_problem(text).empty());
    REQUIRE(file.levels.size() == 1);
    CHECK(file.levels[0].board.text_rows() == clean_rows);
  }
}

TEST_CASE("a fault in a level file is reported with its file, line and column") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[Level]\n06,09,06\n", "a.lvl:2:4: error: unknown code \"09\""},
      {"[Level]\r\n\r\n06;red;06\r\n", "a.lvl:3:4: error: unknown code \"red\""},
      {"[Level]\n06,-1\n", "a.lvl:2:4: error: unknown code \"-1\""},
      {"[Level]\n06,99999999999\n", "a.lvl:2:4: error: unknown code"},
      {"[Level]\n06,\x1b\n", "a.lvl:2:4: error: unknown code \"?\""},
      {"[Level]\n1,1,1,1,1,1,1,1,1\n", "a.lvl:2:17: error: this row is too long"},
      {"[Level]\n1\n1,1,1,1,1,1,1,1,1\n", "a.lvl:3:17: error: this row is too long"},
      {"[Level]\n" + repeated("1\n", 11), "a.lvl:12:1: error: a level has at most 10 rows"},
      {"[Level]\n1\n[Level]\n0,0\n", "a.lvl:3:1: error: level 2 is empty"},
      {"[Level]\n[Level]\n1\n", "a.lvl:1:1: error: level 1 is empty"},
      {"[Level]\n22,20\n", "a.lvl:1:1: error: level 1 is empty"},
      {"[Level]\npar = many\n1\n", "a.lvl:2:7: error: par is a number"},
      {"1,1,1,1,1,1,1,1\n[Level]\n1\n", "a.lvl:1:1: error: this row comes before"},
      {"[Level] 1,1,1,1,1,1,1,1\n1\n", "a.lvl:1:9: error: the first row goes on the line after"},
      {"6 6 0 0 2 2 0 0\n", "a.lvl:1:1: error: no level here"},
      {"", "a.lvl:1:1: error: no level here"},
      {repeated("[Level]\n1\n", 1001), "a.lvl:2001:1: error: a file holds at most 1000 levels"},
      {std::string(max_level_file_bytes + 1, ' '), "a.lvl:1:1: error: a level file holds at most"},
      {"[Level]\n1\n0,0,0,2,2\n",
       "a.lvl:3:7: warning: level 1 has 2 bubbles that hang from nothing"},
  };
  for (const auto& [text, report] : cases) {
    CHECK(first_problem(text).substr(0, report.size()) == report);
  }
}

TEST_CASE("a level file of a newer format gets that one error, whatever else it holds") {
  for (const std::string& text :
       {"# mine\nformat = 2\n" + clean_file, std::string("[Level]\nFORMAT: 2 # new\n09\n"),
        std::string("\r\nformat=2\r\n<board/>")}) {
    INFO(text);
    CHECK(first_problem(text) ==
          "a.lvl:2:1: error: the file is from a newer release: its format is 2, and this one reads "
          "up to 1");
    CHECK(read_levels(text).problems.size() == 1);
    CHECK(read_levels(text).levels.empty());
  }
}

TEST_CASE("a name that is cut short reads the same once it has been saved") {
  const std::string kept(max_name_letters - 1, 'a');
  const Level level = read_level("[Level]\nname = " + kept + " and more\n1\n");
  CHECK(level.name == kept);
  CHECK(read_level(write_level(level)) == level);
}

TEST_CASE("Frozen Bubble's format is told by its content") {
  const LevelFile file = read_levels(
      "0   0   7   -   -   -   -   3\n  1   -   -   -   -   -   2\n\n\n"
      "5   5   -   -   -   -   -   -\n");
  REQUIRE(file.problems.empty());
  REQUIRE(file.levels.size() == 2);
  CHECK(file.levels[0].board.text_rows() == Rows{"11800004", "2000003"});
  CHECK(file.levels[1].board.text_rows() == Rows{"66000000"});
  const std::string full = repeated("0 1 2 3 4 5 6 7\n 0 1 2 3 4 5 6\n", 5);
  CHECK(read_level(full).board.filled().size() == 75);
}

TEST_CASE("levels survive being written and read, names and all") {
  std::vector<Level> levels(shipped_levels().begin(), shipped_levels().end());
  levels[0].name = "Zo\xc3\xab's #1; \"best\" // [Level]";
  CHECK(read_levels(write_levels(levels)).levels == levels);
  CHECK(read_level("[Level]\nName: Zo\xeb\n1").name == "Zo\xc3\xab");
  CHECK(read_level(as_utf16(u"\uFEFF[Level] \U0001f388\n1", false)).name == "\xf0\x9f\x8e\x88");
}

TEST_CASE("a damaged level file gives an error or levels that can be written back") {
  Random random(1);
  const std::string whole = write_levels(shipped_levels().first(3));
  constexpr std::string_view likely = "0126,;\n\r\t \"#[]=-\xff";
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = whole.substr(0, 1 + random.below(static_cast<int>(whole.size())));
    for (int damage = random.between(1, 4); damage > 0; --damage) {
      text[random.below(static_cast<int>(text.size()))] = random.below(2) == 0
                                                              ? likely[random.below(likely.size())]
                                                              : static_cast<char>(random.next());
    }
    const LevelFile file = read_levels(text);
    if (file.first_error() == nullptr &&
        (file.levels.empty() || read_levels(write_levels(file.levels)).levels != file.levels)) {
      FAIL(text);
    }
  }
}

TEST_CASE("a match leaves out loose bubbles, and refuses a level it cannot play") {
  Table table({.level = "[Level]\n1,2\n0,0,0,3\n"});
  CHECK(table.player(1).board.text_rows() == Rows{"12000000"});
  CHECK_THROWS_AS(Table({.level = "[Level]\n0\n1\n"}), BadInput);
  CHECK_THROWS_AS(Table({.mode = "puzzle", .level = "[Level]\n13\n"}), BadInput);
  Table tall({.level = "[Level]\n" + repeated("1\n", 10)});
  CHECK(tall.player().board.depth == 14);
}

TEST_CASE("the bot clears each of the hundred shipped levels") {
  REQUIRE(shipped_levels().size() == 100);
  CHECK(first_problem(write_levels(shipped_levels())).empty());
  for (const Level& level : shipped_levels()) {
    INFO(level.name);
    CHECK(solve(level).has_value());
  }
}

TEST_CASE("a colour walled in by stones is not solved") {
  CHECK_FALSE(solve(read_level("[Level]\n1,22\n22\n")));
}

TEST_CASE("random levels follow their seed, and can be cleared") {
  CHECK(random_level(7, 3) == random_level(7, 3));
  CHECK(random_level(7, 3).board != random_level(8, 3).board);
  for (int seed = 0; seed < 200; ++seed) {
    const Board board = random_level(seed, 9).board;
    if (board.filled().size() < 24 || !board.loose().empty()) {
      FAIL("seed " << seed << " gives a stump of a level");
    }
  }
  for (const int number : {1, 5, 10, 20, 5000}) {
    CHECK(solve(random_level(7, number)).has_value());
  }
}

TEST_CASE("each bot beats the one below in most rounds") {
  Setup setup{.game = "bubbles", .settings = {{"rounds", 1}}};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  for (int level = 1; level <= max_bot_level; ++level) {
    int wins = 0;
    for (int seed = 0; seed < 20; ++seed) {
      Selfplay match(mode, setup, expand_seed(seed), std::array{level - 1, level});
      wins += match.play_to_end().winner == Seat{1} ? 1 : 0;
    }
    INFO("level " << level);
    CHECK(wins >= (level == 1 ? 18 : 13));
  }
}

TEST_CASE("the random levels follow the last that each version of the rules has") {
  const auto level = [](int version, int number) {
    return puzzle_level({.rules_version = version, .settings = {{"level", number}, {"seed", 7}}});
  };
  CHECK(level(1, 51) == random_level(7, 1));
  CHECK(level(2, 51) == shipped_levels()[50]);
  CHECK(level(2, 101) == random_level(7, 1));
}

// Old replays depend on these. A change here calls for a new rules version.
TEST_CASE("the levels of rules version 1 never change") {
  Hasher hasher;
  for (const Level& level : shipped_levels().first(version_1_levels)) {
    hasher.add(level.board);
    hasher.add(level.par);
  }
  for (int number = 1; number <= 20; ++number) {
    hasher.add(random_level(1, number).board);
    hasher.add(par_of(random_level(1, number)));
  }
  CHECK(hasher.result() == 0x73ad4e88ba375d23U);
}

}  // namespace orbcade::bubbles
