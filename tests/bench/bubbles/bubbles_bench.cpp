// Measures the bubble shooter: `bench_bubbles [ladder | levels] [COUNT] [FIRST_SEED]`.
// Exits with 1 if a target is missed.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "common/games/bubbles/bot/solver.hpp"
#include "common/games/bubbles/game.hpp"
#include "common/games/bubbles/levels/campaign.hpp"
#include "common/games/bubbles/rules/state.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/bench/meter.hpp"

namespace orbcade::bubbles {
namespace {

// Each level plays single rounds against the one below, changing seats every round.
bool measure_ladder(int rounds, int first_seed) {
  Setup setup{.game = "bubbles", .settings = {{"rounds", 1}}};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  bool met = true;
  fmt::print("level  against  won of {}  target  seconds a round  CPU us a shot\n", rounds);
  for (int level = 1; level <= max_bot_level; ++level) {
    int wins = 0;
    int ticks = 0;
    int shots = 0;
    const double began = bench::own_cpu_seconds();
    for (int round = 0; round < rounds; ++round) {
      std::array levels{level - 1, level - 1};
      ++levels[round % 2];
      Selfplay match(mode, setup, expand_seed(first_seed + round), levels);
      wins += match.play_to_end().winner == seat_at(round % 2) ? 1 : 0;
      ticks += number(match.world().tick());
      for (const Player& player : state_of<State>(match.world()).players) {
        shots += player.tally.shots;
      }
    }
    const int target = level == 1 ? 90 : 65;
    met = met && 100 * wins >= target * rounds;
    fmt::print("{:5}  {:7}  {:9.1f}%  {:5}%  {:15.0f}  {:13.0f}\n", level, level - 1,
               100.0 * wins / rounds, target, 1.0 * ticks / rounds / ticks_per_second,
               1e6 * (bench::own_cpu_seconds() - began) / shots);
  }
  return met;
}

// How often each bot clears each shipped level against the clock, and its median shots.
bool measure_levels(int attempts, int first_seed) {
  bool met = true;
  int number = 0;
  fmt::print("level  name                  par   bot 2       bot 3       bot 5\n");
  for (const Level& level : shipped_levels()) {
    fmt::print("{:5}  {:20}  {:3}", ++number, level.name, par_of(level));
    for (const int bot : {2, 3, max_bot_level}) {
      std::vector<int> shots;
      for (int attempt = 0; attempt < attempts; ++attempt) {
        if (const std::optional<int> taken = attempt_level(level, first_seed + attempt, bot)) {
          shots.push_back(*taken);
        }
      }
      std::sort(shots.begin(), shots.end());
      met = met && (bot < max_bot_level || !shots.empty());
      fmt::print("  {:3}% in {:2}", 100 * shots.size() / attempts,
                 shots.empty() ? 0 : shots[shots.size() / 2]);
    }
    fmt::print("\n");
  }
  return met;
}

}  // namespace
}  // namespace orbcade::bubbles

int main(int argc, char** argv) {
  using namespace orbcade::bubbles;
  const std::string_view part = argc > 1 ? argv[1] : "";
  const auto count = [&](int usual) { return argc > 2 ? std::max(1, std::atoi(argv[2])) : usual; };
  const int seed = argc > 3 ? std::atoi(argv[3]) : 1;
  if (!part.empty() && part != "ladder" && part != "levels") {
    fmt::print(stderr, "usage: bench_bubbles [ladder | levels] [COUNT] [FIRST_SEED]\n");
    return 2;
  }
  bool met = true;
  if (part.empty() || part == "ladder") {
    met &= measure_ladder(count(200), seed);
  }
  if (part.empty() || part == "levels") {
    met &= measure_levels(count(20), seed);
  }
  return met ? 0 : 1;
}
