// Whole games: each bot level against the one below, and the top level's chains.
#include <benchmark/benchmark.h>

#include "common/games/blobs/game.hpp"
#include "common/games/blobs/rules/state.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/bench/meter.hpp"

namespace orbcade::blobs {
namespace {

// Times each thought.
struct Stopwatch {
  double total_ms = 0;
  double longest_ms = 0;
  int thoughts = 0;

  Jobs thinker() {
    return [this](const std::function<void()>& job) {
      const double ms = 1000 * bench::cpu_seconds_for(job);
      total_ms += ms;
      longest_ms = std::max(longest_ms, ms);
      ++thoughts;
    };
  }
  void report(benchmark::State& run) const {
    run.counters["ms_a_move"] = total_ms / thoughts;
    run.counters["longest_ms"] = longest_ms;
  }
};

benchmark::Counter mean(double sum) {
  return {sum, benchmark::Counter::kAvgIterations};
}

// One round for each seed, the seats swapping.
void level_against_the_one_below(benchmark::State& run) {
  Setup setup{.game = "blobs", .settings = {{"rounds", 1}}};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  Stopwatch stopwatch;
  int seed = 0;
  int wins = 0;
  int ticks = 0;
  for ([[maybe_unused]] const auto round : run) {
    const int seat = ++seed % 2;
    std::array<int, 2> levels{};
    levels.fill(static_cast<int>(run.range(0)) - 1);
    ++levels[seat];
    Selfplay match(mode, setup, expand_seed(seed), levels, stopwatch.thinker());
    wins += match.play_to_end().winner == seat_at(seat) ? 1 : 0;
    ticks += number(match.world().tick());
  }
  run.counters["won"] = mean(wins);
  run.counters["seconds_a_round"] = mean(static_cast<double>(ticks) / ticks_per_second);
  stopwatch.report(run);
}
BENCHMARK(level_against_the_one_below)
    ->DenseRange(1, max_bot_level)
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

void best_chain_in_sixty_pairs(benchmark::State& run) {
  Setup setup{.game = "blobs", .mode = "drill"};
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  Stopwatch stopwatch;
  int seed = 0;
  int links = 0;
  int shortest = columns * rows;
  for ([[maybe_unused]] const auto game : run) {
    Selfplay match(mode, setup, expand_seed(++seed), std::array{max_bot_level},
                   stopwatch.thinker());
    const Board& board = state_of<State>(match.world()).boards.front();
    while (board.record.pieces < 60 || (board.phase != Phase::entering && board.out_at == never)) {
      match.play_tick();
    }
    links += board.record.best_chain;
    shortest = std::min(shortest, board.record.best_chain);
  }
  run.counters["links"] = mean(links);
  run.counters["shortest"] = shortest;
  stopwatch.report(run);
}
BENCHMARK(best_chain_in_sixty_pairs)->Iterations(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orbcade::blobs
