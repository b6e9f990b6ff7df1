// What a browser sends to the game's port: a request, and WebSocket frames.
#include "common/net/websocket.hpp"

#include "server/runtime/http/game_page.hpp"
#include "server/runtime/sockets/trusted_proxies.hpp"
#include "tests/system/fuzz/target.hpp"

namespace orbcade::fuzz {
namespace {

using net::WebSocket;

std::vector<std::string> websocket_seeds() {
  WebSocket client(WebSocket::Side::client);
  for (const std::size_t size : {30, 126, 300}) {
    client.send(std::string(size, 'x'));
  }
  return {client.unsent, std::string("\x89\x82\0\0\0\0hi\x88\x80\0\0\0\0", 14),
          "GET /socket HTTP/1.1\r\nHost: a\r\nOrigin: http://a\r\nUpgrade: "
          "websocket\r\nConnection: keep-alive, Upgrade\r\n"
          "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
          "dGhlIHNhbXBsZSBub25jZQ==\r\nX-Forwarded-For: 192.0.2.1, ::1\r\n\r\n",
          "GET /%2e%2e/a.js HTTP/1.1\r\nAccept-Encoding: gzip;q=0.5, br\r\n\r\n"};
}

// Nothing, if it was refused.
std::optional<std::string> carried_by(std::string_view wire, std::size_t piece) {
  WebSocket server(WebSocket::Side::server);
  const bool accepted = accepts([&] {
    for (std::size_t fed = 0; fed < wire.size(); fed += piece) {
      server.receive(wire.substr(fed, piece));
    }
  });
  expect(server.received.size() + server.unsent.size() <= wire.size(),
         "frames make no more than they are");
  return accepted ? std::optional(server.received) : std::nullopt;
}

bool is_request(std::string bytes) {
  return accepts([&] {
    if (const auto request = server::http::RequestReader().read(bytes)) {
      const int status = server::http::GamePage("/nonexistent").answer(*request).status;
      expect(status == 101 || status >= 400 || request->path == "/wait.js",
             "a server with no page serves no file");
      const asio::ip::address stranger = asio::ip::make_address("192.0.2.9");
      const server::TrustedProxies proxies("::1, 10.0.0.0/8");
      expect(proxies.client_of(stranger, request->header("x-forwarded-for")) == stranger,
             "a stranger is not believed");
      proxies.client_of(asio::ip::make_address("10.0.0.1"), request->header("x-forwarded-for"));
    }
  });
}

bool run_websocket(std::string_view wire) {
  const std::optional<std::string> whole = carried_by(wire, wire.size());
  expect(carried_by(wire, 1 + wire.size() % 13) == whole,
         "it does not matter how the bytes arrive");
  return is_request(std::string(wire)) || whole;
}

}  // namespace

const Target websocket_target{"websocket", Shape::bytes, 1100, websocket_seeds, run_websocket};

}  // namespace orbcade::fuzz
