// The real window under Xvfb: how soon its menu is up, and what it costs while nothing moves.
#include <fmt/core.h>

#include <algorithm>

#include "tests/bench/meter.hpp"
#include "tests/system/window/desk.hpp"

namespace orbcade::testing {
namespace {

// Of the whole process: drawing, the graphics driver, sound and network.
void report_cpu(Desk& desk, std::string_view state) {
  constexpr std::chrono::seconds settling{5};
  constexpr std::chrono::seconds span{8};
  std::this_thread::sleep_for(settling);
  const bench::Meter meter(desk.client().id());
  std::this_thread::sleep_for(span);
  fmt::print("{:<28} {:>6.2f}% of a core\n", state, 100 * meter.cores());
}

void measure_idling() {
  Desk desk(1280, 720);
  std::vector<int> starts;
  for (int start = 0; start < 7; ++start) {
    constexpr std::string_view mark = "first frame after ";
    desk.start();
    const std::string line = desk.client().latest(mark);
    starts.push_back(std::stoi(line.substr(line.find(mark) + mark.size())));
  }
  std::ranges::sort(starts);
  fmt::print("window to menu, 7 starts     median {} ms, worst {} ms\n", starts[3], starts.back());
  desk.click("Settings");
  report_cpu(desk, "still menu, with music");
  desk.hide(true);
  report_cpu(desk, "hidden menu");

  const RealServer server;
  desk.play_bot(server, "blobs");
  desk.hide(true);
  report_cpu(desk, "hidden online match");
}

}  // namespace
}  // namespace orbcade::testing

int main() {
  orbcade::testing::measure_idling();
}
