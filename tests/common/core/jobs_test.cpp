#include "common/core/jobs.hpp"

#include <thread>

#include "common/os/background.hpp"
#include "tests/support/catch.hpp"

namespace orbcade {
namespace {

std::string sum_of(std::string_view input) {
  int sum = unpack<int>(input);
  for (const short part : unpack_list<short>(input)) {
    sum += part;
  }
  return packed(sum);
}

TEST_CASE("a job gives its output, or what it threw") {
  const auto sum =
      start_job(run_in_background, sum_of, packed(30) + packed(std::vector<short>{5, 7}));
  const auto failing = start_job(
      run_in_background, [](std::string_view) -> std::string { throw std::runtime_error("no"); },
      "");
  while (!sum->is_done() || !failing->is_done()) {
    std::this_thread::yield();
  }
  CHECK(sum->output() == packed(42));
  CHECK_THROWS_WITH(failing->output(), "no");
}

TEST_CASE("a job that is dropped while it waits is not run") {
  static int runs = 0;
  std::vector<QueuedJob> queue;
  const auto start = [&queue] {
    return start_job([&queue](const QueuedJob& job) { queue.push_back(job); },
                     [](std::string_view) { return std::to_string(++runs); }, "");
  };
  start();
  const auto kept = start();
  for (const QueuedJob& job : queue) {
    job();
  }
  CHECK(kept->output() == "1");
}

}  // namespace
}  // namespace orbcade
