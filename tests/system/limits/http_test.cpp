// The limits on HTTP's answers and connections. sockets_test.cpp has those on a request.
#include "server/runtime/http/server.hpp"
#include "tests/system/limits/caller.hpp"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

namespace http = server::http;

// It answers with the path, but never to /hang, and with many bytes to /large.
struct Echo : UnderMemoryCap {
  explicit Echo(const http::Limits& limits)
      : server(io, {"127.0.0.1", 0}, limits,
               [this](const http::Request& request, const http::Reply& reply) {
                 ++requests;
                 if (request.path != "/hang") {
                   reply({.body = request.path == "/large" ? times(20 << 20, "x") : request.path});
                 }
               }) {}

  std::string get(const std::string& path) {
    Caller caller(io, server.address(), "GET " + path + " HTTP/1.0\r\n\r\n");
    run_until(io, [before = requests, this] { return requests > before; });
    io.poll();
    return caller.read_to_end();
  }

  asio::io_context io;
  int requests = 0;
  http::Port server;
};

TEST_CASE("HTTP's limits are as documented") {
  const http::Limits limits;
  CHECK(limits.connections == 4096);
  CHECK(limits.request_time == std::chrono::seconds(10));
  CHECK(limits.answer_time == std::chrono::seconds(30));
  CHECK(limits.unsent_bytes == 64 << 20);
}

TEST_CASE("a connection is closed when its answer's time is up") {
  Echo echo({.answer_time = std::chrono::milliseconds(20)});
  Caller caller(echo.io, echo.server.address(), "GET /hang HTTP/1.1\r\n\r\n");
  run_until(echo.io, [&] { return caller.is_closed(); });
  CHECK(echo.requests == 1);
}

TEST_CASE("at the limit on connections, a newcomer takes the place of the longest idle") {
  Echo echo({.connections = 20});
  std::list<Caller> idle = silent_callers(echo.io, echo.server.address(), 19);
  CHECK(echo.get("/first").ends_with("/first"));
  CHECK_FALSE(idle.front().is_closed());
  idle.emplace_back(echo.io, echo.server.address(), "GET /dribb");
  CHECK(echo.get("/second").ends_with("/second"));
  CHECK(idle.front().is_closed());
  CHECK(std::ranges::count_if(idle, &Caller::is_closed) == 1);
}

TEST_CASE("callers who do not read can hold only so much, and small answers still go out") {
  Echo echo({.unsent_bytes = 30 << 20});
  const Caller sleeper(echo.io, echo.server.address(), "GET /large HTTP/1.0\r\n\r\n");
  run_until(echo.io, [&] { return echo.requests == 1; });
  CHECK(echo.get("/large").starts_with("HTTP/1.1 503"));
  CHECK(echo.get("/small").ends_with("/small"));
}

TEST_CASE("requests read the same however they are cut, and one after another") {
  const std::string two =
      "GET /a%20b?game=bl%6Fbs&x HTTP/1.1\r\nEmpty:\r\nX-Name:  value \r\n\r\n"
      "HEAD /next HTTP/1.1\r\nConnection: close\r\n\r\n";
  for (std::size_t piece = 1; piece <= two.size(); ++piece) {
    std::vector<http::Request> requests;
    std::optional<http::RequestReader> reader(std::in_place);
    std::string unread;
    for (std::size_t start = 0; start < two.size(); start += piece) {
      unread += two.substr(start, piece);
      for (; std::optional<http::Request> request = reader->read(unread); reader.emplace()) {
        requests.push_back(*request);
      }
    }
    REQUIRE(requests.size() == 2);
    CHECK(requests[0].path == "/a b");
    CHECK(requests[0].query == std::map<std::string, std::string>{{"game", "blobs"}, {"x", ""}});
    CHECK(requests[0].headers ==
          std::map<std::string, std::string>{{"empty", ""}, {"x-name", "value"}});
    CHECK((requests[0].keep_alive && !requests[1].keep_alive && requests[1].method == "HEAD"));
  }
  std::string with_body = "GET / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi";
  CHECK_THROWS_WITH(http::RequestReader().read(with_body),
                    ContainsSubstring("may not have a body"));
}

}  // namespace
}  // namespace orbcade::testing
