#include "common/games/bubbles/levels/level.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"
#include "common/games/bubbles/bot/solver.hpp"
#include "common/os/files.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {
namespace {

bubbles::LevelFile read_level_file(const std::string& file) {
  try {
    return bubbles::read_levels(read_file(file, bubbles::max_level_file_bytes));
  } catch (const BadInput& too_long) {
    throw Wrong(too_long.what());
  }
}

Json level_line(const bubbles::Level& level, int number) {
  return {{"level", number},
          {"bubbles", level.board.filled().size()},
          {"rows", level.board.text_rows()},
          {"name", level.name},
          {"par", par_of(level)},
          {"loose", level.board.loose().size()}};
}

void add_solution(Json& line, const std::optional<bubbles::Solution>& solution) {
  line["solved"] = solution.has_value();
  line["shots"] = solution ? Json(solution->shots) : Json();
  line["seed"] = solution ? Json(solution->seed) : Json();
}

std::string level_row(const Json& line) {
  std::string row =
      fmt::format("{:5}  {:7}  {:4}  {:3}  ", line["level"].get<int>(), line["bubbles"].get<int>(),
                  line["rows"].size(), line["par"].get<int>());
  if (line.contains("solved")) {
    row += fmt::format("{:>9}  ", line["shots"].is_null() ? "no" : line["shots"].dump() + " shots");
  }
  row += line["name"].get<std::string>();
  return row.erase(row.find_last_not_of(' ') + 1);
}

}  // namespace

int level_check(const LevelOptions& options, Style style) {
  const bubbles::LevelFile file = read_level_file(options.file);
  for (const bubbles::Problem& problem : file.problems) {
    complain(problem.describe(options.file));
  }
  if (file.faulty.size() == file.levels.size()) {
    return exit_wrong;
  }
  for (const int number : file.faulty) {
    complain(fmt::format("level {} is left out", number));
  }
  if (style == Style::people) {
    print_line(
        fmt::format("level  bubbles  rows  par  {}name", options.solve ? "   solved  " : ""));
  }
  const Progress progress("solved", file.levels.size());
  int status = file.first_error() != nullptr ? exit_wrong : exit_good;
  int number = 0;
  for (const bubbles::Level& level : file.levels) {
    if (file.is_faulty(++number)) {
      continue;
    }
    Json line = level_line(level, number);
    if (options.solve) {
      progress.show(number - 1);
      const std::optional<bubbles::Solution> solution = solve(level);
      progress.clear();
      add_solution(line, solution);
      if (!solution) {
        complain(fmt::format("{}: the bot did not clear level {} in {} attempts", options.file,
                             number, bubbles::solver_attempts));
        status = exit_wrong;
      }
    }
    if (style == Style::json) {
      print_json(line);
    } else {
      print_line(level_row(line));
    }
  }
  return status;
}

}  // namespace orbcade::cli
