// Pool's targets: the speed of a shot, a long run of awkward shots, and the ladder of bots.
#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "common/games/pool/game.hpp"
#include "common/games/pool/question.hpp"
#include "common/games/pool/rules/state.hpp"
#include "common/sim/selfplay.hpp"
#include "tests/bench/meter.hpp"
#include "tests/common/games/pool/stress.hpp"
#include "tests/support/files.hpp"

namespace orbcade::pool {
namespace {

constexpr const char* usage = R"(usage: bench_pool                    a short run of everything
       bench_pool speed [PEER]       times bench.jsonl. PEER is a command that prints
                                     "ID NANOSECONDS" for each of its shots
       bench_pool stress SHOTS       checks that many seeded shots
       bench_pool breaks COUNT       where the balls go on that many breaks at full power
       bench_pool ladder RACKS [N]   each level, or level N, against the one below, in both games
       bench_pool run-outs RACKS     level 5, from its own break
       bench_pool clearances COUNT   each level against the clock
)";

using Microseconds = std::map<std::string, double>;  // by the shot's id

// Each pass plays every shot once, so the branch predictor cannot learn any one of them.
Microseconds time_shots() {
  constexpr int passes = 21;
  std::map<std::string, ShotQuestion> shots;
  for (const std::string& text : testing::read_lines(testing::data_file("pool/bench.jsonl"))) {
    const auto line = nlohmann::ordered_json::parse(text);
    shots.emplace(line["id"].get<std::string>(), line);
  }
  std::map<std::string, std::vector<double>> samples;
  for (int pass = 0; pass < passes; ++pass) {
    for (auto& [id, question] : shots) {
      const auto began = std::chrono::steady_clock::now();
      question.compute();
      const std::chrono::duration<double, std::micro> took =
          std::chrono::steady_clock::now() - began;
      samples[id].push_back(took.count());
    }
  }
  Microseconds medians;
  for (auto& [id, times] : samples) {
    std::sort(times.begin(), times.end());
    medians[id] = times[passes / 2];
  }
  return medians;
}

Microseconds time_peer(const std::string& command) {
  const std::unique_ptr<FILE, int (*)(FILE*)> peer(popen(command.c_str(), "r"), pclose);
  Microseconds times;
  std::array<char, 64> id{};
  double nanoseconds = 0;
  while (peer && std::fscanf(peer.get(), "%63s %lf", id.data(), &nanoseconds) == 2) {
    times[id.data()] = nanoseconds / 1000;
  }
  return times;
}

// The median break, the median mid-game shot, and the worst of all.
std::array<double, 3> summary_of(const Microseconds& times) {
  std::array<std::vector<double>, 2> kinds;
  for (const auto& [id, time] : times) {
    kinds[id.starts_with("break") ? 0 : 1].push_back(time);
  }
  for (std::vector<double>& kind : kinds) {
    if (kind.empty()) {
      throw std::runtime_error("the peer did not time both breaks and mid-game shots");
    }
    std::sort(kind.begin(), kind.end());
  }
  return {kinds[0][kinds[0].size() / 2], kinds[1][kinds[1].size() / 2],
          std::max(kinds[0].back(), kinds[1].back())};
}

bool report_speed(const std::string& peer_command) {
  constexpr std::array labels{"median break", "median mid-game shot", "worst shot"};
  constexpr std::array least_ratios{20, 30, 1};
  const auto ours = summary_of(time_shots());
  const auto peers = peer_command.empty() ? ours : summary_of(time_peer(peer_command));
  bool met = true;
  for (std::size_t row = 0; row < labels.size(); ++row) {
    fmt::print("{:22}{:8.1f} us", labels[row], ours[row]);
    if (!peer_command.empty()) {
      fmt::print("   peer {:8.1f} us   {:5.1f} times faster", peers[row], peers[row] / ours[row]);
      met = met && peers[row] >= least_ratios[row] * ours[row];
    }
    fmt::print("\n");
  }
  return met;
}

bool report_stress(int shots) {
  int faults = 0;
  int most_events = 0;
  int jumps = 0;
  int off_table = 0;
  double longest = 0;
  Trace trace;
  for (int seed = 0; seed < shots; ++seed) {
    const stress::Scene scene = stress::scene(seed);
    const Shot shot = simulate(scene.table, scene.cue, &trace);
    most_events = std::max(most_events, shot.events);
    jumps += trace.motions[cue_ball].front().gait == Gait::flying ? 1 : 0;
    off_table += shot.facts.off_table != 0 ? 1 : 0;
    longest = std::max(longest, shot.rolling_seconds);
    if (const auto fault = stress::fault_in(scene, shot, trace); fault && ++faults <= 10) {
      fmt::print("seed {}: {}\n", seed, *fault);
    }
  }
  fmt::print(
      "{} awkward shots, {} of them jumps and {} with a ball off the table: {} faults, at most {} "
      "events and {:.1f} s of rolling\n",
      shots, jumps, off_table, faults, most_events, longest);
  return faults == 0;
}

bool report_breaks(int breaks) {
  for (const int version : {1, newest_rules}) {
    const stress::Spread spread = stress::spread_of_breaks(breaks, version);
    fmt::print(
        "rules {}: {:.2f} balls past the centre line, {:.2f} by the rack, {:.0f}% of breaks pot\n",
        version, spread.past_centre, spread.by_rack, 100 * spread.potting);
  }
  return stress::spread_of_breaks(breaks, newest_rules).is_lifelike();
}

// Plays one rack, or with `one_visit` only until the breaker leaves the table.
State play_rack(Style style, const std::vector<int>& levels, int seed, bool one_visit,
                double& longest_thought) {
  Setup setup{.game = "pool", .mode = std::string(name(style))};
  if (!is_solo(style)) {
    setup.settings["racks"] = 1;
  }
  const Mode& mode = complete_setup(std::array{&game()}, setup);
  Selfplay match(mode, setup, expand_seed(seed), levels, [&](const std::function<void()>& job) {
    longest_thought = std::max(longest_thought, bench::cpu_seconds_for(job));
  });
  const State& state = state_of<State>(match.world());
  while (!match.world().outcome() && (state.one_visit || !one_visit)) {
    match.play_tick();
  }
  return state;
}

bool report_rung(Style style, int level, int racks) {
  int wins = 0;
  int shots = 0;
  double longest_thought = 0;
  for (int seed = 0; seed < racks; ++seed) {
    const State end =
        play_rack(style, {level, level - 1}, 1000 * level + seed, false, longest_thought);
    wins += end.players[0].racks;
    shots += end.players[0].shots + end.players[1].shots;
  }
  const int target = level == 1 ? 90 : 65;
  fmt::print(
      "{}: level {} beat level {} in {} of {} racks (target {}%); {} shots a rack; longest thought "
      "{:.0f} ms\n",
      name(style), level, level - 1, wins, racks, target, shots / racks, longest_thought * 1000);
  return 100 * wins >= target * racks;
}

bool report_run_outs(Style style, int racks) {
  int run_outs = 0;
  int kept_table = 0;
  double longest_thought = 0;
  for (int seed = 0; seed < racks; ++seed) {
    const State end = play_rack(style, {5, 5}, seed, true, longest_thought);
    run_outs += end.players[index(end.breaker)].run_outs;
    kept_table += end.players[index(end.breaker)].shots > 1 ? 1 : 0;
  }
  fmt::print(
      "{}: level 5 kept the table after {} of {} breaks and ran out {} (target 50%); longest "
      "thought "
      "{:.0f} ms\n",
      name(style), kept_table, racks, run_outs, longest_thought * 1000);
  return 2 * run_outs >= racks;
}

bool report_run_outs(int racks) {
  const bool met = report_run_outs(Style::casual, racks);
  return report_run_outs(Style::nine_ball, racks) && met;
}

void report_clearances(int tries) {
  for (int level = 1; level <= max_bot_level; ++level) {
    int cleared = 0;
    std::int64_t points = 0;
    double longest_thought = 0;
    for (int seed = 0; seed < tries; ++seed) {
      const State end = play_rack(Style::clearance, {level}, seed, false, longest_thought);
      cleared += end.players[0].racks;
      points += stats(end, Seat{0}).front().value;
    }
    fmt::print("level {} cleared {} of {} tables, with {} points on average\n", level, cleared,
               tries, points / tries);
  }
}

bool report_ladder(int racks, int lowest, int highest) {
  bool met = true;
  for (const Style style : {Style::casual, Style::nine_ball}) {
    for (int level = lowest; level <= highest; ++level) {
      met = report_rung(style, level, racks) && met;
    }
  }
  return met;
}

int number_in(const std::string& word, int highest) {
  const std::size_t digits = word.find_first_not_of("0123456789");
  if (word.empty() || word.size() > 9 || digits != std::string::npos || std::stoi(word) < 1 ||
      std::stoi(word) > highest) {
    throw std::runtime_error(fmt::format("\"{}\" is not a number from 1 to {}", word, highest));
  }
  return std::stoi(word);
}

bool run(const std::vector<std::string>& words) {
  constexpr int most = 100'000'000;
  if (words.empty()) {
    // Too few racks to hold the bots to their targets.
    report_ladder(10, 1, max_bot_level);
    report_run_outs(10);
    return report_speed("") && report_breaks(400) && report_stress(20'000);
  }
  if (words[0] == "speed" && words.size() <= 2) {
    return report_speed(words.size() == 2 ? words[1] : "");
  }
  if (words[0] == "stress" && words.size() == 2) {
    return report_stress(number_in(words[1], most));
  }
  if (words[0] == "breaks" && words.size() == 2) {
    return report_breaks(number_in(words[1], most));
  }
  if (words[0] == "clearances" && words.size() == 2) {
    report_clearances(number_in(words[1], most));
    return true;
  }
  if (words[0] == "run-outs" && words.size() == 2) {
    return report_run_outs(number_in(words[1], most));
  }
  if (words[0] == "ladder" && (words.size() == 2 || words.size() == 3)) {
    const int level = words.size() == 3 ? number_in(words[2], max_bot_level) : 0;
    return report_ladder(number_in(words[1], most), std::max(1, level),
                         level == 0 ? max_bot_level : level);
  }
  throw std::runtime_error(usage);
}

}  // namespace
}  // namespace orbcade::pool

int main(int argc, char** argv) {
  try {
    return orbcade::pool::run({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
