// The limits on HTTP's answers and connections. sockets_test.cpp has those on a request.
#include <future>
#include <latch>

#include "server/ops/bounded_http.hpp"
#include "tests/limits/edge.hpp"

namespace orbcade::testing {
namespace {

TEST_CASE_METHOD(UnderMemoryCap, "an HTTP answer must have gone within thirty seconds") {
  check_edge(29'999, "closed", [](int milliseconds) {
    std::atomic<Instant> now;
    server::BoundedHttp http([&now] { return now.load(); });
    http.Get("/", [&](const httplib::Request&, httplib::Response& response) {
      now = now.load() + std::chrono::milliseconds(milliseconds);
      response.set_content("ok", "text/plain");
    });
    httplib::Client client("127.0.0.1", http.bind_to_any_port("127.0.0.1"));
    client.set_read_timeout(60);
    const std::jthread serving([&http] { http.listen_after_bind(); });
    const bool answered = static_cast<bool>(client.Get("/"));
    http.stop();
    return answered ? "" : "closed";
  });
}

TEST_CASE_METHOD(UnderMemoryCap, "HTTP takes only so many connections, and the next one waits") {
  const std::unique_ptr<httplib::TaskQueue> tasks(server::BoundedHttp().new_task_queue());
  std::latch answered(1);
  const auto take = [&](int count) {
    return std::async(std::launch::async, [&, count] {
      for (int taken = 0; taken < count; ++taken) {
        tasks->enqueue([&answered] { answered.wait(); });
      }
    });
  };
  const std::future<void> inside = take(64);
  CHECK(inside.wait_for(std::chrono::seconds(60)) == std::future_status::ready);
  const std::future<void> past = take(1);
  CHECK(past.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
  answered.count_down();
  past.wait();
  tasks->shutdown();
}

}  // namespace
}  // namespace orbcade::testing
