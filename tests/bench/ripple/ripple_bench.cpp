// The cost of a sandbox tick against the number of dots and against testing all pairs; the strength
// of the bots; and how hard each level is.
#include <benchmark/benchmark.h>

#include "common/games/ripple/game.hpp"
#include "common/games/ripple/rules/rules.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/bench/meter.hpp"
#include "tests/common/games/ripple/all_pairs.hpp"

namespace orbcade::ripple {
namespace {

constexpr int timed_ticks = 60;

// Mid-reaction: from one click in the middle until a third of the dots are hit, which is about
// when the front is longest.
void sandbox_tick(benchmark::State& run) {
  const Sliders sliders{static_cast<int>(run.range(0)), static_cast<int>(run.range(1))};
  Sandbox sandbox{.scatter = {.seed = 1, .sliders = sliders}};
  apply(sandbox, Seat{0}, click_at({field_width / 2, field_height / 2}));
  Swarm swarm;
  do {
    step(sandbox);
    swarm.follow(sandbox);
  } while (swarm.reacting() && static_cast<int>(swarm.hits().size()) < sliders.dots / 3);
  run.counters["circles"] = static_cast<double>(swarm.circles().size());

  const double pairs_began = bench::own_cpu_seconds();
  benchmark::DoNotOptimize(next_hits_by_all_pairs(swarm, sandbox));
  const double pairs_seconds = bench::own_cpu_seconds() - pairs_began;

  const double began = bench::own_cpu_seconds();
  for ([[maybe_unused]] auto iteration : run) {
    step(sandbox);
    swarm.follow(sandbox);
  }
  const double seconds = (bench::own_cpu_seconds() - began) / timed_ticks;
  run.counters["ns_per_dot"] = seconds * 1e9 / sliders.dots;
  run.counters["times_all_pairs"] = pairs_seconds / seconds;
}
BENCHMARK(sandbox_tick)
    ->ArgNames({"dots", "size"})
    ->ArgsProduct({{10'000, 25'000, 50'000, 100'000, 200'000}, {100}})
    ->Args({100'000, 300})
    ->Args({200'000, 300})
    ->Iterations(timed_ticks)
    ->Unit(benchmark::kMillisecond);

void bot_against_the_level_below(benchmark::State& run) {
  Setup setup{.game = "ripple"};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  const int level = static_cast<int>(run.range(0));
  int seed = 1000;
  int wins = 0;
  for ([[maybe_unused]] auto iteration : run) {
    const Seat seat = seat_at(++seed % 2);
    std::vector bots{level - 1, level - 1};
    bots[index(seat)] = level;
    wins += Selfplay(mode, setup, expand_seed(seed), bots).play_to_end().winner == seat ? 1 : 0;
  }
  run.counters["wins"] = wins;
}
BENCHMARK(bot_against_the_level_below)
    ->DenseRange(1, max_bot_level)
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

void level_cleared_by_a_blind_click(benchmark::State& run) {
  Setup setup{.game = "ripple", .mode = "levels", .settings = {{"level", run.range(0)}}};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  int seed = 0;
  int cleared = 0;
  for ([[maybe_unused]] auto iteration : run) {
    Selfplay match(mode, setup, expand_seed(++seed), std::vector{random_bot_level});
    const State& state = state_of<State>(match.world());
    while (state.phase == Phase::ready || state.phase == Phase::playing) {
      match.play_tick();
    }
    cleared += state.phase == Phase::cleared ? 1 : 0;
  }
  run.counters["percent"] = 100.0 * cleared / seed;
}
BENCHMARK(level_cleared_by_a_blind_click)
    ->DenseRange(1, level_count)
    ->Iterations(1000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orbcade::ripple
