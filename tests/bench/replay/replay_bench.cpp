// How much faster than real time a replay file verifies on one core, and how large it is.
// Exits with 1 if a target is missed.
#include <fmt/core.h>

#include <algorithm>

#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/replay/record_selfplay.hpp"
#include "tests/bench/meter.hpp"

int main() {
  using namespace orbcade;
  constexpr int matches = 5;
  constexpr int rounds = 21;
  constexpr double target = 20'000;
  bool met = true;
  fmt::print("{:<8} {:>8} {:>18} {:>22}\n", "game", "minutes", "times real time",
             "bytes in 3 minutes");
  for (const Game* game : catalogue()) {
    std::vector<std::string> files;
    double seconds_played = 0;
    std::size_t bytes = 0;
    for (int seed = 1; seed <= matches; ++seed) {
      const replay::Replay played =
          replay::record_selfplay(catalogue(), {std::string(game->name)}, std::array{3, 3}, seed);
      bytes += files.emplace_back(replay::encode(played)).size();
      seconds_played += static_cast<double>(number(played.end)) / ticks_per_second;
    }
    std::vector<double> seconds_taken;
    for (int round = 0; round < rounds; ++round) {
      const double began = bench::own_cpu_seconds();
      for (const std::string& file : files) {
        if (!replay::verify(catalogue(), replay::decode(file)).error.empty()) {
          return 1;
        }
      }
      seconds_taken.push_back(bench::own_cpu_seconds() - began);
    }
    std::sort(seconds_taken.begin(), seconds_taken.end());
    const double speed = seconds_played / seconds_taken[rounds / 2];
    met = met && speed >= target;
    fmt::print("{:<8} {:>8.1f} {:>18.0f} {:>22.0f}\n", game->name, seconds_played / 60, speed,
               static_cast<double>(bytes) * 180 / seconds_played);
  }
  return met ? 0 : 1;
}
