#include "common/os/jobs.hpp"

#include <latch>
#include <thread>

#include "tests/support/catch.hpp"

namespace orbcade {

TEST_CASE("a job gives its result once, or what it threw") {
  Job<int> sum(run_in_background, [](const std::stop_token&) { return 6 * 7; });
  CHECK(sum.take() == 42);
  CHECK_FALSE(sum.is_pending());
  Job<int> failing(run_in_background,
                   [](const std::stop_token&) -> int { throw std::runtime_error("no"); });
  CHECK_THROWS_WITH(failing.take(), "no");
}

TEST_CASE("dropping a job that has begun stops it, and waits") {
  std::latch begun(1);
  bool has_ended = false;
  Job<void> job(run_in_background, [&](const std::stop_token& stop) {
    begun.count_down();
    while (!stop.stop_requested()) {
      std::this_thread::yield();
    }
    has_ended = true;
  });
  begun.wait();
  job = Job<void>();
  CHECK(has_ended);
}

}  // namespace orbcade
