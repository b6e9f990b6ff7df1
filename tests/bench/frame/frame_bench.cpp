// What a match frame costs before the graphics driver gets it, in each game, against a bot on the
// offline server: alone, and with 20,000 more particles alive. Then how soon an input shows.
#include <ctime>
#include <thread>

#include "client/engine/effects/particles.hpp"
#include "tests/client/shell/headless.hpp"

namespace orbcade::testing {
namespace {

constexpr int crowd = 20000;
constexpr int measured_frames = 900;

double thread_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

// Keeps every game busy: it aims about, shoots, and steers and drops pairs.
Events play(int frame) {
  const int turn = frame / 40;
  const gfx::Vec2 at{300 + turn * 97 % 500, 400};
  if (frame % 40 == 0) {
    return tap(turn % 2 == 0 ? Key::left : Key::right) + Events{click_on(at)[0]};
  }
  if (frame % 40 == 10) {
    return tap(turn % 2 == 0 ? Key::left : Key::right) + Events{tap(Key::down)[0]};
  }
  return frame % 40 == 30 ? Events{click_on(at)[1], tap(Key::down)[1]} : Events{};
}

// With the clock stopped only the input can change the picture. 0 if it never does.
int frames_until_shown(Headless& game, const Events& input) {
  const auto picture = [&game] {
    const gfx::DrawList& list = game.canvas.list();
    const gfx::Run& last = list.runs.back();
    return std::string(reinterpret_cast<const char*>(list.quads.data()),
                       (last.first_quad + last.quads) * sizeof(gfx::Quad));
  };
  game.frame({}, game.now);
  const std::string before = picture();
  game.frame({}, game.now);
  if (picture() != before) {
    throw std::runtime_error("the picture moves by itself");
  }
  for (int frames = 1; frames < 10; ++frames) {
    game.frame(frames == 1 ? input : Events{}, game.now);
    if (picture() != before) {
      return frames;
    }
  }
  return 0;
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
  game.run_until([&] { return tick > Tick{150}; });
  const int latency = frames_until_shown(
      game, tap(Key::left) + Events{{ui::Event::Kind::pointer_move, {600, 500}}});
  for (const int count : {0, crowd}) {
    wanted = count;
    std::vector<double> costs;
    int calls = 0;
    for (int frame = 0; frame < measured_frames; ++frame) {
      std::this_thread::sleep_until(game.now + from_seconds(1.0 / 60));
      const double start = thread_milliseconds();
      game.frame(play(frame));
      costs.push_back(thread_milliseconds() - start);
      calls = std::max(calls, game.canvas.draw_calls());
    }
    std::ranges::sort(costs);
    fmt::print("{:<8} {:>9} {:>10} {:>9.2f} {:>6.2f} {:>8.2f} {:>15}\n", name, count, calls,
               costs[measured_frames / 2], costs[measured_frames * 99 / 100], costs.back(),
               latency);
  }
}

}  // namespace
}  // namespace orbcade::testing

int main() {
  fmt::print("game     particles draw calls median ms p99 ms worst ms frames to input\n");
  for (const orbcade::client::GameEntry* entry : orbcade::client::game_entries()) {
    orbcade::testing::measure(entry->game);
  }
}
