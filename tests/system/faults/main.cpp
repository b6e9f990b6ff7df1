// Runs the fault simulation for as many seeds as are wanted, or tells the story of one.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <ctime>

#include "tests/system/faults/run.hpp"

int main(int count, char** words) try {
  using namespace orbcade::faults;
  std::uint64_t seed = 1;
  std::int64_t matches = 1;
  bool trace = false;
  CLI::App app("Plays matches through seeded faults, and checks that nothing is lost.");
  app.add_option("--seed", seed, "The first seed");
  app.add_option("--matches", matches, "Go on to further seeds until so many have been played");
  app.add_flag("--trace", trace, "Tell the story of the first seed on stderr, and stop");
  CLI11_PARSE(app, count, words);

  constexpr int most_failures = 100;
  Tally total;
  do {
    const Report report = run_seed(seed, trace);
    for (const auto& [what, number] : report.tally) {
      total[what] += number;
    }
    if (!report.violation.empty()) {
      fmt::print("seed {}: it is not true that {}\n", seed, report.violation);
      std::fflush(stdout);
      ++total["seeds failed"];
    }
    ++total["seeds"];
    ++seed;
  } while (!trace && total["matches"] < matches && total["seeds failed"] < most_failures);
  total["CPU seconds"] = std::clock() / CLOCKS_PER_SEC;
  for (const auto& [what, number] : total) {
    fmt::print("{:10}  {}\n", number, what);
  }
  return total["seeds failed"] == 0 ? 0 : 1;
} catch (const std::exception& fault) {
  std::fputs(fault.what(), stderr);
  return 2;
}
