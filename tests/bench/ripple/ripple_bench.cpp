// The cost of a sandbox tick against the number of dots and against testing all pairs; the speed of
// versus; the strength of the bots; and how hard each level is.
#include <benchmark/benchmark.h>

#include <ctime>

#include "common/games/ripple/game.hpp"
#include "common/games/ripple/rules/rules.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/common/games/ripple/all_pairs.hpp"

namespace orbcade::ripple {
namespace {

constexpr int timed_ticks = 60;

double cpu_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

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

  const double pairs_began = cpu_seconds();
  benchmark::DoNotOptimize(next_hits_by_all_pairs(swarm, sandbox));
  const double pairs_seconds = cpu_seconds() - pairs_began;

  const double began = cpu_seconds();
  for ([[maybe_unused]] auto iteration : run) {
    step(sandbox);
    swarm.follow(sandbox);
  }
  const double seconds = (cpu_seconds() - began) / timed_ticks;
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

const Mode& mode_of(Setup& setup) {
  const Game* const games[] = {&game()};
  return complete_setup(games, setup);
}

// As `replay verify` plays: every tick, and a hash each second.
void versus_playback(benchmark::State& run) {
  Setup setup{.game = "ripple"};
  const Mode& mode = mode_of(setup);
  const Dealer dealer(expand_seed(1));
  Selfplay match(mode, setup, dealer.key(), std::vector{3, 3});
  std::vector<TimedInput> inputs;
  while (!match.world().outcome()) {
    const std::span<const TimedInput> taken = match.play_tick();
    inputs.insert(inputs.end(), taken.begin(), taken.end());
  }
  for ([[maybe_unused]] auto iteration : run) {
    const std::unique_ptr<World> world = mode.start(mode, setup, dealer);
    for (auto next = inputs.begin(); !world->outcome(); world->step(), world->deal(dealer)) {
      for (; next != inputs.end() && next->tick == world->tick(); ++next) {
        world->apply(next->seat, next->input);
      }
      if (number(world->tick()) % ticks_per_second == 0) {
        benchmark::DoNotOptimize(world->hash());
      }
    }
  }
  run.counters["times_real_time"] = {number(match.world().tick()) / double{ticks_per_second},
                                     benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(versus_playback)->Unit(benchmark::kMillisecond);

void bot_against_the_level_below(benchmark::State& run) {
  Setup setup{.game = "ripple"};
  const Mode& mode = mode_of(setup);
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
  const Mode& mode = mode_of(setup);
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
