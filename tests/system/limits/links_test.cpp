// The limits on a link between nodes.
#include "server/runtime/sockets/node_links.hpp"
#include "tests/system/limits/caller.hpp"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

// The home says nothing, so the gateway enters its logic only to report that the link is lost.
struct Linked : UnderMemoryCap {
  Linked() {
    gateway.become(server::NodeId{1}, "secret");
    home.become(server::NodeId{2}, "secret");
    v1::NodeCard card;
    card.set_id(2);
    card.set_address(protocol::to_text(home.address()));
    card.set_fingerprint(home.fingerprint());
    gateway.reach(card);
  }

  void send(std::size_t size) {
    gateway.send(server::NodeId{2}, server::Role::home, std::string(size, 'x'));
  }

  std::string wait_for_frames(int count) {
    run_until(io, [&] { return heard >= count || lost; });
    return lost ? "lost" : "";
  }

  asio::io_context io;
  int heard = 0;
  bool lost = false;
  server::NodeLinks gateway{io, {"127.0.0.1", 0}, [this](const auto&) { lost = true; }};
  server::NodeLinks home{io, {"127.0.0.1", 0}, [this](const auto&) { ++heard; }};
};

TEST_CASE("a link holds only so much that it has not sent") {
  check_edge(20'000, "lost", [](int frames) {
    Linked link;
    for (int sent = 0; sent < frames; ++sent) {
      link.send(1);
    }
    return link.wait_for_frames(frames);
  });
  check_edge(64 << 20, "lost", [](int bytes) {
    constexpr int header = 4;
    Linked link;
    link.send(1);
    link.wait_for_frames(1);
    link.io.poll();
    for (int size = 1; bytes > 0; size = std::min(bytes, 200'000)) {
      link.send(size);
      bytes -= size + header;
    }
    // Three, because the home too enters its logic when the link is lost.
    return link.wait_for_frames(3);
  });
}

TEST_CASE_METHOD(Linked, "a node hears only so many strangers, and waits three seconds for them") {
  using namespace std::chrono_literals;
  send(1);
  wait_for_frames(1);
  const Instant start = Clock::now();
  std::list<Caller> strangers = silent_callers(io, home.address(), 64);
  Caller one_more(io, home.address(), "");
  run_until(io, [&] { return one_more.is_closed(); });
  CHECK_FALSE(strangers.back().is_closed());

  // Links are looked at twice a second. However late that look is, poll() makes it.
  const Instant overdue = Clock::now() + 3600ms;
  run_until(io, [&] { return strangers.back().is_closed() || Clock::now() > overdue; });
  CHECK(Clock::now() - start >= 3s);
  io.poll();
  CHECK(strangers.back().is_closed());
}

}  // namespace
}  // namespace orbcade::testing
