// Level files.
#include "common/games/bubbles/levels/campaign.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

std::vector<std::string> level_seeds() {
  const std::span<const bubbles::Level> shipped = bubbles::shipped_levels();
  std::vector<std::string> seeds{
      bubbles::write_levels(shipped.first(2)), bubbles::write_level(shipped.back()),
      "6   6   4   4   2   2   3   3\n  6   -   4   4   2   2   3\n\n0 0 - - - - 1 7\n",
      "\xEF\xBB\xBF[level]\r\nName = \"Zo\xC3\xAB\" # x\r\n6;6;2;2;0;0;0;0;\r\n\t1\t2\r\n"};
  std::string& wide = seeds.emplace_back("\xFF\xFE");
  for (const char letter : bubbles::write_level(shipped.front())) {
    wide += {letter, '\0'};
  }
  return seeds;
}

bool run_levels(std::string_view bytes) {
  const bubbles::LevelFile file = bubbles::read_levels(bytes);
  for (const bubbles::Problem& problem : file.problems) {
    expect(problem.line > 0 && problem.column > 0 && !problem.message.empty(),
           "a problem has a place and a cause");
  }
  accepts([&] { bubbles::read_level(bytes); });
  if (file.first_error() != nullptr) {
    return false;
  }
  expect(!file.levels.empty(), "a good file has a level");
  for (const bubbles::Level& level : file.levels) {
    expect(bubbles::is_playable(level.board) || !file.problems.empty(),
           "a level that cannot be played has a warning");
    expect(bubbles::par_of(level) > 0 || !bubbles::is_playable(level.board), "a level has a par");
  }
  const bubbles::LevelFile again = bubbles::read_levels(bubbles::write_levels(file.levels));
  expect(again.first_error() == nullptr && again.levels == file.levels,
         "levels read back as they were saved");
  return true;
}

}  // namespace

const Target level_target{"level", Shape::bytes, 2048, level_seeds, run_levels};

}  // namespace orbcade::fuzz
