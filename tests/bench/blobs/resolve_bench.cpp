// Resolving the reference boards: both code paths and, if one is given, a peer, in one run.
//
// ORBCADE_BLOBS_PEER names a shared library, built elsewhere, with two C functions:
//   void peer_add_board(const char* cells)   six letters a row, the top row first
//   long peer_resolve_all()                  resolves a copy of each board; the sum of the scores
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <cstdlib>
#include <functional>
#include <nlohmann/json.hpp>

#include "common/games/blobs/rules/chains/resolve.hpp"
#include "tests/bench/meter.hpp"
#include "tests/support/files.hpp"

namespace orbcade::blobs {
namespace {

struct Contender {
  std::string name;
  std::function<long()> resolve_all;
  double seconds = 0;
};

long resolve_all(const std::vector<Field>& fields, CodePath path) {
  long total = 0;
  for (Field field : fields) {
    total += resolve(field, path).score;
    benchmark::DoNotOptimize(field);
  }
  return total;
}

void resolve_reference_boards(benchmark::State& run) {
  const char* peer_file = std::getenv("ORBCADE_BLOBS_PEER");
  void* peer = peer_file != nullptr ? dlopen(peer_file, RTLD_NOW) : nullptr;
  void* add_board = peer != nullptr ? dlsym(peer, "peer_add_board") : nullptr;
  void* peer_run = peer != nullptr ? dlsym(peer, "peer_resolve_all") : nullptr;
  if (peer_file != nullptr && (add_board == nullptr || peer_run == nullptr)) {
    run.SkipWithError("ORBCADE_BLOBS_PEER does not name a library with the two functions");
    return;
  }

  std::vector<Field> fields;
  long expected = 0;
  for (const std::string& text : testing::read_lines(testing::data_file("blobs/chains.jsonl"))) {
    const auto line = nlohmann::json::parse(text);
    const auto lines = line["board"].get<std::vector<std::string>>();
    fields.push_back(parse_field(std::vector<std::string_view>(lines.begin(), lines.end())));
    expected += line["score"].get<long>();
    if (add_board != nullptr) {
      const std::string cells = std::accumulate(lines.begin(), lines.end(), std::string());
      reinterpret_cast<void (*)(const char*)>(add_board)(cells.c_str());
    }
  }
  std::vector<Contender> contenders{
      {"best", [&] { return resolve_all(fields, best_code_path()); }},
      {"portable", [&] { return resolve_all(fields, CodePath::portable); }}};
  if (peer_run != nullptr) {
    contenders.push_back({"peer", reinterpret_cast<long (*)()>(peer_run)});
  }

  // They take short turns, so that all meet the same noise.
  constexpr int passes_per_turn = 100;
  for ([[maybe_unused]] const auto turn : run) {
    for (Contender& contender : contenders) {
      const double began = bench::own_cpu_seconds();
      for (int pass = 0; pass < passes_per_turn; ++pass) {
        if (contender.resolve_all() != expected) {
          run.SkipWithError("wrong scores");
          return;
        }
      }
      contender.seconds += bench::own_cpu_seconds() - began;
    }
  }
  const auto boards = static_cast<double>(run.iterations() * passes_per_turn * fields.size());
  for (const Contender& contender : contenders) {
    run.counters[contender.name + "_ns"] = 1e9 * contender.seconds / boards;
  }
  run.counters[contenders.back().name + "_over_best"] =
      contenders.back().seconds / contenders.front().seconds;
}
BENCHMARK(resolve_reference_boards)->Iterations(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orbcade::blobs
