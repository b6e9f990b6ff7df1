// What a live match costs the real server, with TLS and journals on, beside the TLS floor.
//
//   bench_server [SECONDS [MATCHES...]]    each size for so long; then half of capacity, and pool
//   bench_server crowd SPECTATORS          one match that so many watch
#include <sched.h>

#include <fmt/core.h>

#include <csignal>
#include <fstream>
#include <future>
#include <sstream>

#include <nlohmann/json.hpp>

#include "common/core/clock.hpp"
#include "common/os/process.hpp"
#include "tests/bench/load_command.hpp"
#include "tests/bench/meter.hpp"
#include "tests/bench/server/floor.hpp"
#include "tests/support/real_server.hpp"

namespace orbcade::bench {
namespace {

using testing::Child;
using testing::Words;

constexpr int reference_matches = 1000;

double resident_kib(const Child& process) {
  std::ifstream status(fmt::format("/proc/{}/status", process.id()));
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  double kib = 0;
  status >> kib;
  return kib;
}

struct Cost {
  double microseconds = 0;  // of CPU, for a match-second
  double kib = 0;           // for a connection
};

Cost cost_over(int seconds, const Child& server, double idle_kib, int matches) {
  const Meter meter(server.id());
  std::this_thread::sleep_for(std::chrono::seconds(seconds));
  return {meter.cores() * 1e6 / matches, (resident_kib(server) - idle_kib) / (2 * matches)};
}

Cost measure_floor(int matches, int seconds) {
  Child server({std::filesystem::read_symlink("/proc/self/exe"), "floor"});
  const int port = std::stoi(testing::field_of(server.wait_for("ready"), "port"));
  const double idle_kib = resident_kib(server);
  std::promise<void> connected;
  std::stop_source stop;
  std::future<std::uint64_t> updates = std::async(std::launch::async, [&] {
    return load_floor(
        port, matches, [&] { connected.set_value(); }, stop.get_token());
  });
  if (connected.get_future().wait_for(std::chrono::minutes(1)) != std::future_status::ready) {
    stop.request_stop();
    updates.get();
    throw std::runtime_error("the floor's players did not connect in time");
  }
  const Cost cost = cost_over(seconds, server, idle_kib, matches);
  stop.request_stop();
  if (static_cast<double>(updates.get()) < 0.95 * matches * 2 * 20 * seconds) {
    fmt::print("# the floor fell behind with {} matches\n", matches);
  }
  return cost;
}

struct Trial {
  Trial(const std::string& game, int matches, int seconds, const Words& more = {})
      : load(load_command(server, game, matches, seconds, more)) {
    std::string word;
    std::istringstream(load.wait_for("holding")) >> word >> word >> held;
  }

  nlohmann::json report() { return report_of(load); }

  testing::RealServer server{{"--max-per-address", "0", "--max-connections", "12000", "--threads",
                              "1", "--log-level", "warning"}};
  double idle_kib = resident_kib(server.process());
  Child load;
  // Fewer than were asked for, if the server has refused some.
  int held = 0;
};

// Returns the server's cost.
Cost compare(int matches, int seconds) {
  const Cost floor = measure_floor(matches, seconds);
  Trial trial("blobs", matches, seconds + 1);
  const Meter generator(trial.load.id());
  const Cost ours = cost_over(seconds, trial.server.process(), trial.idle_kib, trial.held);
  const double generator_cores = generator.cores();
  const nlohmann::json report = trial.report();
  fmt::print(
      "{:>9} {:>6} {:>8.0f} {:>8.0f} {:>6.2f} {:>8.1f} {:>9.1f} {:>8.2f} {:>8.2f} {:>11.1f} "
      "{:>10.2f}\n",
      matches, report["matches"].get<int>(), ours.microseconds, floor.microseconds,
      ours.microseconds / floor.microseconds, ours.kib, floor.kib,
      report["lateness_ms"]["p50"].get<double>(), report["lateness_ms"]["p99"].get<double>(),
      report["latency_ms"]["p99"].get<double>(), generator_cores);
  std::fflush(stdout);
  return ours;
}

// Pool sends so little that two cores can both serve and play 2,000 matches of it.
void measure_pool(int seconds) {
  fmt::print("\n\n# Pool\n# matches   held      cpu      KiB\n");
  for (const int matches : {200, 2000}) {
    Trial trial("pool", matches, seconds + 1);
    const Cost cost = cost_over(seconds, trial.server.process(), trial.idle_kib, trial.held);
    fmt::print("{:>9} {:>6} {:>8.0f} {:>8.1f}\n", matches, trial.report()["matches"].get<int>(),
               cost.microseconds, cost.kib);
  }
}

void pin(const Child& process, int core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process.id()))) {
    if (sched_setaffinity(std::stoi(thread.path().filename()), sizeof cores, &cores) != 0) {
      throw std::runtime_error("the server and its load need a core each");
    }
  }
}

// Other matches, with a generator of their own, show how late the crowd makes everybody's updates.
void measure_crowd(int spectators) {
  constexpr int matches = 10;
  constexpr int seconds = 30;
  Trial trial("blobs", 1, seconds + 1, {"--spectators", std::to_string(spectators)});
  Child others(load_command(trial.server, "blobs", matches, seconds - 5));
  pin(trial.server.process(), 0);
  pin(trial.load, 1);
  pin(others, 1);
  const Meter server(trial.server.process().id());
  const Meter generator(trial.load.id());
  std::this_thread::sleep_for(std::chrono::seconds(seconds));
  const double cores = server.cores();
  const double generator_cores = generator.cores();
  const double kib = (resident_kib(trial.server.process()) - trial.idle_kib) / spectators;
  const nlohmann::json report = trial.report();
  const nlohmann::json lateness = report_of(others)["lateness_ms"];
  fmt::print(
      "# One match of blobs beside {} others, watched for {} s. Times in ms.\n"
      "# spectators   held  cores    KiB snapshots/s wait_p99 players_late_p50 late_p99 "
      "load_cores\n"
      "{:>12} {:>6} {:>6.2f} {:>6.1f} {:>11.1f} {:>8.0f} {:>16.2f} {:>8.2f} {:>10.2f}\n",
      matches, seconds, spectators, report["spectators"].get<int>(), cores, kib,
      report["snapshots_watched"].get<double>() / spectators / (seconds + 1),
      report["spectator_wait_ms"]["p99"].get<double>(), lateness["p50"].get<double>(),
      lateness["p99"].get<double>(), generator_cores);
}

void compare_sizes(const Words& arguments) {
  const int seconds = arguments.empty() ? 15 : std::stoi(arguments[0]);
  const Words sizes = arguments.size() > 1 ? Words(arguments.begin() + 1, arguments.end())
                                           : Words{"200", "500", "1000", "2000"};
  fmt::print(
      "# Blobs, {} s each. CPU in us a match-second, KiB a connection, times in ms.\n"
      "# matches   held      cpu    floor  ratio      KiB floor_KiB late_p50 late_p99 "
      "confirm_p99 load_cores\n",
      seconds);
  double capacity = 0;
  for (const std::string& size : sizes) {
    const Cost cost = compare(std::stoi(size), seconds);
    capacity = std::stoi(size) == reference_matches ? 1e6 / cost.microseconds : capacity;
  }
  if (arguments.size() <= 1) {
    fmt::print("\n\n# One core holds {:.0f} matches. At half of that:\n", capacity);
    compare(static_cast<int>(capacity / 2), seconds);
    measure_pool(seconds);
    fmt::print("\n\n");
    measure_crowd(10000);
  }
}

}  // namespace
}  // namespace orbcade::bench

int main(int argc, char** argv) {
  using namespace orbcade::bench;
  const Words arguments(argv + 1, argv + argc);
  std::signal(SIGPIPE, SIG_IGN);
  orbcade::raise_open_files_limit();
  try {
    if (arguments == Words{"floor"}) {
      serve_floor();
    } else if (arguments.size() == 2 && arguments[0] == "crowd") {
      measure_crowd(std::stoi(arguments[1]));
    } else {
      compare_sizes(arguments);
    }
  } catch (const std::exception& fault) {
    fmt::print(stderr, "bench_server: {}\n", fault.what());
    return 1;
  }
}
