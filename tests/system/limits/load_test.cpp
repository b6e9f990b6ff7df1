// When a thread counts as overloaded. tests/server/logic/overload_test.cpp has what the lobby then
// does.
#include "server/logic/context/load_monitor.hpp"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

using namespace std::chrono_literals;

std::string verdict_after(int matches, Duration work_a_second, Duration lateness, int new_matches) {
  server::LoadMonitor load_monitor;
  for (int match = 0; match < matches; ++match) {
    load_monitor.note_opened();
  }
  Instant now = Instant{} + 1h;
  for (int second = 0; second < 4; ++second, now += 1s) {
    load_monitor.note_work(now, work_a_second);
    load_monitor.note_wake(now, lateness);
  }
  for (int match = 0; match < new_matches; ++match) {
    load_monitor.note_admitted(now);
  }
  return load_monitor.is_overloaded(now) ? "overloaded" : "";
}

TEST_CASE_METHOD(UnderMemoryCap, "a thread's load") {
  check_edge(49, "overloaded", [](int matches) { return verdict_after(matches, 1s, 1s, 0); });
  check_edge(59, "overloaded",
             [](int percent) { return verdict_after(50, percent * 10ms, {}, 0); });
  check_edge(5, "overloaded", [](int late) { return verdict_after(50, 250ms, late * 1ms, 0); });
  check_edge(599, "overloaded", [](int burst) { return verdict_after(50, 500us, {}, burst); });
}

}  // namespace
}  // namespace orbcade::testing
