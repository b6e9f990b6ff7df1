// Seeking in half-hour matches, against playing from the start; reviews; drawing a full sandbox.
#include <benchmark/benchmark.h>

#include "client/screens/studio/model/inspection.hpp"
#include "client/screens/studio/model/review.hpp"
#include "client/screens/studio/replay_scene.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/games/ripple/rules/sandbox.hpp"
#include "common/replay/record_selfplay.hpp"
#include "tests/bench/meter.hpp"

namespace orbcade::client::studio {
namespace {

constexpr int ticks_per_minute = 60 * ticks_per_second;
constexpr int half_an_hour = 30 * ticks_per_minute;
constexpr int seeks = 5000;

double cpu_milliseconds(auto work) {
  return 1000 * bench::cpu_seconds_for(work);
}

// Bots do not always last half an hour, so this takes the longest of a few seeds.
replay::Replay long_match(Setup setup, const std::vector<int>& levels) {
  setup.max_ticks = half_an_hour;
  replay::Replay longest;
  for (int seed = 1; seed <= 20 && number(longest.end) < half_an_hour; ++seed) {
    replay::Replay played = replay::record_selfplay(catalogue(), setup, levels, seed);
    if (played.end > longest.end) {
      longest = std::move(played);
    }
  }
  return longest;
}

void seek(benchmark::State& run, const Setup& setup, const std::vector<int>& levels) {
  const replay::Replay replay = long_match(setup, levels);
  std::shared_ptr<const ReplayIndex> replay_index;
  run.counters["minutes"] = number(replay.end) / double{ticks_per_minute};
  run.counters["open_ms"] = cpu_milliseconds(
      [&] { replay_index = std::make_shared<const ReplayIndex>(catalogue(), replay); });
  const double from_start =
      cpu_milliseconds([&] { replay::Playback(catalogue(), replay).run_to(replay.end); });

  ReplayPlayer replay_player(replay_index);
  Random random(1);
  double worst = 0;
  for ([[maybe_unused]] auto iteration : run) {
    const Tick tick{random.below(number(replay.end) + 1)};
    worst = std::max(worst, cpu_milliseconds([&] { replay_player.seek(tick); }));
  }
  run.counters["worst_ms"] = worst;
  run.counters["from_start_over_worst"] = from_start / worst;
  run.counters["inspect_ms"] = cpu_milliseconds(
      [&] { benchmark::DoNotOptimize(inspect_tick(*replay_index, replay_player.tick())); });
}
BENCHMARK_CAPTURE(seek, pool, {.game = "pool", .settings = {{"racks", 9}}}, {1, 1})
    ->Iterations(seeks);
BENCHMARK_CAPTURE(seek, bubbles, {.game = "bubbles", .mode = "endless"}, {5})->Iterations(seeks);
BENCHMARK_CAPTURE(seek, blobs, {.game = "blobs", .settings = {{"rounds", 9}}}, {1, 1, 1, 1})
    ->Iterations(seeks);
BENCHMARK_CAPTURE(seek, ripple, {.game = "ripple", .mode = "levels"}, {0})->Iterations(seeks);

// The whole review of a match between weak bots, and how often it finds something better.
void review(benchmark::State& run, const char* game) {
  int seed = 0;
  for ([[maybe_unused]] auto iteration : run) {
    run.PauseTiming();
    const ReplayIndex replay_index(catalogue(), replay::record_selfplay(catalogue(), {.game = game},
                                                                        std::vector{2, 2}, ++seed));
    run.ResumeTiming();
    for (const Seat seat : {Seat{0}, Seat{1}}) {
      for (const TurningPoint& point : turning_points(replay_index, seat)) {
        run.counters["points"] += 1;
        run.counters["bettered"] += find_better_line(replay_index, point) ? 1 : 0;
      }
    }
  }
}
BENCHMARK_CAPTURE(review, pool, "pool")->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(review, bubbles, "bubbles")->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(review, blobs, "blobs")->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(review, ripple, "ripple")->Iterations(5)->Unit(benchmark::kMillisecond);

// One tick, and the quads of one frame; no graphics driver is involved.
void sandbox_frame(benchmark::State& run) {
  replay::Replay replay;
  replay.header.setup = {.game = "ripple", .mode = "sandbox", .settings = {{"dots", run.range(0)}}};
  replay.inputs = {
      {Tick{0}, Seat{0}, ripple::click_at({ripple::field_width / 2, ripple::field_height / 2})}};
  replay.end = Tick{ticks_per_minute};
  ReplayScene replay_scene(std::make_shared<const ReplayIndex>(catalogue(), replay));
  gfx::Canvas canvas;
  audio::Audio silence;
  ui::Ui ui(canvas, silence);
  const auto draw = [&] {
    canvas.begin({1920, 1080});
    ui.begin({}, 0);
    replay_scene.draw(ui, silence, {}, {0, 0, 1920, 1080}, 0);
    ui.end();
  };
  replay_scene.replay_player().seek(Tick{10 * ticks_per_second});
  run.counters["catch_up_ms"] = cpu_milliseconds([&] {
    do {
      draw();
    } while (replay_scene.busy());
  });
  for ([[maybe_unused]] auto iteration : run) {
    replay_scene.replay_player().step(1);
    draw();
  }
  run.counters["draw_calls"] = canvas.draw_calls();
}
BENCHMARK(sandbox_frame)->Arg(100'000)->Arg(200'000)->Iterations(60)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orbcade::client::studio
