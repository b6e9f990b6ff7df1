// The limits on connections and addresses.
#include <memory>  // before Asio, which otherwise picks another allocator than in other files

#include <asio/io_context.hpp>

#include "client/network/network.hpp"
#include "common/net/channel.hpp"
#include "common/protocol/invite.hpp"
#include "server/ops/admin/admin_socket.hpp"
#include "server/runtime/sockets/acceptor.hpp"
#include "server/runtime/sockets/connection_limiter.hpp"
#include "server/runtime/sockets/proxy_header.hpp"
#include "tests/server/logic/scenario.hpp"
#include "tests/support/real_server.hpp"
#include "tests/system/limits/caller.hpp"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

using asio::ip::tcp;

// What goes wrong when a server's channel sends so many bytes in one frame to a client's.
std::string complaint_about_frame(int size, std::size_t frame_limit) {
  const ScratchFolder folder;
  asio::io_context io;
  tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  tcp::socket dialled(io);
  dialled.connect(acceptor.local_endpoint());
  const auto sender = std::make_shared<net::Channel>(
      acceptor.accept(), net::TlsContext::for_server(folder / "server.pem"), frame_limit);
  const auto reader = std::make_shared<net::Channel>(std::move(dialled),
                                                     net::TlsContext::for_client(), frame_limit);
  std::optional<std::string> complaint;
  const auto note = [&](const Message& reason) { complaint = complaint.value_or(reason.text()); };
  sender->start({[&](const auto&, const auto&) { sender->send(std::string(size, 'x')); },
                 [](std::string_view) {}, note, note});
  reader->start({[](const auto&, const auto&) {},
                 [&](std::string_view) {
                   note("");
                   reader->close();
                 },
                 note, [](const Message&) {}});
  io.run();
  return complaint.value();
}

TEST_CASE_METHOD(UnderMemoryCap, "frames, and what a peer leaves unread, are limited") {
  check_edge(16 << 10, "over the limit", [](int size) {
    return complaint_about_frame(size, protocol::max_client_frame_bytes);
  });
  check_edge(256 << 10, "over the limit", [](int size) {
    return complaint_about_frame(size, protocol::max_server_frame_bytes);
  });
  check_edge(1 << 20, "not reading", [](int size) { return complaint_about_frame(size, 2 << 20); });
}

TEST_CASE_METHOD(UnderMemoryCap, "connections are limited in all, and for each address") {
  const auto admit = [](int count, bool hold, const std::function<std::string(int)>& address) {
    const auto limiter = std::make_shared<server::ConnectionLimiter>(server::ConnectionLimits{});
    std::vector<std::shared_ptr<const server::Pass>> held;
    for (int caller = 0; caller < count; ++caller) {
      held.resize(hold ? held.size() : 0);
      held.push_back(
          limiter->admit(asio::ip::make_address(address(caller)), Instant(caller * hold * 1s)));
    }
    const char* objection = held.back() ? held.back()->objection : "not told";
    return std::string(objection != nullptr ? objection : "");
  };
  const auto in_one_network = [](int caller) { return "2001:db8::" + std::to_string(caller); };
  const auto in_many = [](int caller) {
    return "10.0." + std::to_string(caller / 256) + "." + std::to_string(caller % 256);
  };
  check_edge(10'000, "server full", [&](int count) { return admit(count, true, in_many); });
  check_edge(128, "your address", [&](int count) { return admit(count, true, in_one_network); });
  check_edge(128, "your address", [&](int count) { return admit(count, false, in_one_network); });
  CHECK_THAT(admit(128 + 32, true, in_one_network), ContainsSubstring("your address"));
  CHECK(admit(128 + 33, true, in_one_network) == "not told");
}

TEST_CASE_METHOD(UnderMemoryCap, "an address's new accounts and messages are limited") {
  const auto from_one_address = [](int guests, int pings_each) {
    Simulation world(tally::catalogue(), 1, {Layout::Disk::fake});
    world.context().options.max_per_address = 4;
    std::vector<SimulatedClient*> clients;
    while (std::ssize(clients) < guests) {
      clients.push_back(&world.dial({protocol::Identity::generate(), "Guest"}));
      clients.back()->origin = "192.0.2.1";
    }
    world.run_for(1500ms);
    for (int ping = 0; ping < pings_each; ++ping) {
      clients.back()->ask([](Request& request) { request.mutable_ping(); });
    }
    world.run_for(100ms);
    return clients.back()->session.failure().message.text();
  };
  check_edge(4, "too many new players", [&](int guests) { return from_one_address(guests, 0); });
  check_edge(4 * 60, "too fast", [&](int pings) { return from_one_address(1, pings); });
}

TEST_CASE_METHOD(UnderMemoryCap, "a PROXY header is limited in length") {
  check_thrown_edge(107, "longer than 107", [](int size) {
    server::parse_proxy_header(("PROXY UNKNOWN" + times(size - 15, " ") + "\r\n").substr(0, 107));
  });
  check_thrown_edge(1024, "longer than 1024", [](int size) {
    server::parse_proxy_header(std::string("\r\n\r\n\0\r\nQUIT\n\x20\0", 14) +
                               static_cast<char>((size - 16) >> 8) + static_cast<char>(size - 16));
  });
}

TEST_CASE_METHOD(UnderMemoryCap, "only so many PROXY headers are read at once") {
  check_edge(256, "closed", [](int count) {
    asio::io_context io;
    bool admitted = false;
    const server::Acceptor gate(io, {.proxy_protocol = true},
                                [&](auto&& /*socket*/, auto&& /*pass*/) { admitted = true; });
    const std::list<Caller> silent = silent_callers(io, gate.address(), count - 1);
    Caller last(io, gate.address(), "PROXY UNKNOWN\r\n" + first_byte_of_tls);
    run_until(io, [&] { return admitted || last.is_closed(); });
    return admitted ? "" : "closed";
  });
}

TEST_CASE_METHOD(UnderMemoryCap, "a client hangs up rather than hold more that it has not read") {
  asio::io_context io;
  tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  session::Network network;
  const auto client = network.dialer({"127.0.0.1", acceptor.local_endpoint().port()})();
  const auto flood =
      std::make_shared<net::Channel>(acceptor.accept(), net::TlsContext::for_passing_server(), 1);
  // Each frame counts with the event that holds it. 128 of these are 16 MiB; then come empty ones.
  const std::string frame((128 << 10) - sizeof(session::TransportEvent), 'x');
  bool ended = false;
  flood->allow_unsent(32 << 20);
  flood->start({[&](const auto&, const auto&) {
                  for (int sent = 0; sent < 140; ++sent) {
                    flood->send(sent < 128 ? frame : "");
                  }
                },
                [](std::string_view) {}, [](const std::string&) {},
                [&](const Message&) { ended = true; }});
  run_until(io, [&] { return ended; });
  int arrivals = 0;
  while (const std::optional<session::TransportEvent> event = client->receive()) {
    arrivals += std::holds_alternative<session::Arrived>(*event) ? 1 : 0;
  }
  CHECK(arrivals == 129);
}

TEST_CASE_METHOD(UnderMemoryCap, "a host's command is one JSON line, and an unknown one is named") {
  const RealServer running;
  check_edge(64 << 10, "limit of 65536 bytes", [&](int size) {
    replay::Json request{{"command", "dance"}, {"argument", ""}};
    request["argument"] = std::string(size - replay::to_line(request).size(), 'a');
    const std::string error = server::ask_server(running.data(), request).at("error");
    return error == "this server has no command called dance" ? "" : error;
  });
}

TEST_CASE_METHOD(UnderMemoryCap, "a real server holds no more of a caller than its limits") {
  RealServer server({"--proxy-protocol", "true"});
  asio::io_context io;
  const Instant start = Clock::now();
  Caller slow_request(io, protocol::parse_address(server.http()), "GET / HTTP/1.1\r\n");
  Caller slow_header(io, protocol::parse_address(server.address()), "PROXY ");
  Caller slow_handshake(io, protocol::parse_address(server.address()), "PROXY UNKNOWN\r\n");

  const auto get = [&](const std::string& headers) {
    return Caller(io, protocol::parse_address(server.http()),
                  "GET /healthz HTTP/1.0\r\n" + headers + "\r\n")
        .read_to_end();
  };
  check_edge(8192, "closed", [&](int size) {
    return get("A: " + times(size - 30, "a") + "\r\n").ends_with("ok\n") ? "" : "closed";
  });
  CHECK(get("Range: bytes=" + times(2600, "0-,") + "0-\r\n").size() < 1000);
  CHECK_FALSE(get(times(8 << 20, "a: b\r\n")).ends_with("ok\n"));

  for (const auto& [caller, limit] :
       {std::pair(&slow_header, 3s), {&slow_request, 10s}, {&slow_handshake, 10s}}) {
    caller->read_to_end();
    CHECK(Clock::now() - start >= limit);
  }
  CHECK(get("").ends_with("ok\n"));
}

}  // namespace
}  // namespace orbcade::testing
