// What a match frame costs before the graphics driver gets it, in each game, against a bot on the
// offline server: alone, and with 20,000 more particles alive.
#include <ctime>

#include "client/gfx/particles.hpp"
#include "tests/client/shell/headless.hpp"

namespace orbcade::testing {
namespace {

constexpr int crowd = 20000;
constexpr int measured_frames = 300;

double thread_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

void measure(std::string_view name) {
  Headless game;
  game.size = {1920, 1080};
  gfx::Particles particles;
  int wanted = 0;
  Tick tick{};
  game.app->play(
      WatchedScene::request({.game = std::string(name)}, {3}, [&](const client::Stage& stage) {
        tick = stage.source.predicted().tick();
        particles.advance(stage.seconds);
        particles.emit({.at = stage.area.centre(),
                        .count = wanted - static_cast<int>(particles.size()),
                        .speed = 900,
                        .life = 2,
                        .gravity = 300});
        particles.draw(stage.canvas);
      }));
  game.run_until([&] { return tick > Tick{90}; });
  for (const int count : {0, crowd}) {
    wanted = count;
    std::vector<double> costs;
    int calls = 0;
    for (int frame = 0; frame < measured_frames; ++frame) {
      std::this_thread::sleep_until(game.now + from_seconds(1.0 / 60));
      const double start = thread_milliseconds();
      game.frame(frame % 40 == 0 ? tap(Key::space) + click_on({700, 400}) : Events{});
      costs.push_back(thread_milliseconds() - start);
      calls = std::max(calls, game.canvas.draw_calls());
    }
    std::ranges::sort(costs);
    fmt::print("{:<8} {:>9} {:>10} {:>9.2f} {:>6.2f}\n", name, count, calls,
               costs[measured_frames / 2], costs[measured_frames * 99 / 100]);
  }
}

}  // namespace
}  // namespace orbcade::testing

int main() {
  fmt::print("game     particles draw calls median ms p99 ms\n");
  for (const orbcade::client::GameEntry* entry : orbcade::client::game_entries()) {
    orbcade::testing::measure(entry->game);
  }
}
