#include "server/runtime/sockets/acceptor.hpp"

#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/read.hpp>
#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>

#include "common/core/error.hpp"
#include "server/runtime/sockets/proxy_header.hpp"

namespace orbcade::server {
namespace {

// A balancer sends its header with the connection, so these are far beyond any honest need.
constexpr std::chrono::seconds proxy_header_time{3};
constexpr int max_reading_headers = 256;

}  // namespace

Acceptor::Acceptor(asio::io_context& io, const HostOptions& options, Admit admit)
    : limiter_(std::make_shared<ConnectionLimiter>(options.limits)),
      admit_(std::move(admit)),
      behind_proxy_(options.proxy_protocol),
      proxies_(options.trusted_proxies),
      page_(options.page.empty() ? http::usual_page_folder() : options.page),
      http_({.connections = options.http_connections},
            [this](const http::Request& request, const http::Reply& reply) {
              reply(page_.answer(request));
            },
            {[this](asio::ip::tcp::socket socket, const asio::ip::address& peer) {
               let_in(std::move(socket), peer, {});
             },
             [this](asio::ip::tcp::socket socket, const asio::ip::address& peer,
                    const http::Request& request) {
               let_in(std::move(socket),
                      proxies_.client_of(peer, request.header("x-forwarded-for")),
                      {.is_websocket = true,
                       .is_secure =
                           proxies_.has(peer) && request.header("x-forwarded-proto") == "https"});
             }}),
      listener_(io, options.listen, std::bind_front(&Acceptor::accept, this)) {}

void Acceptor::accept(asio::ip::tcp::socket socket) {
  asio::error_code gone;
  const asio::ip::address peer = socket.remote_endpoint(gone).address();
  if (!gone && !behind_proxy_) {
    http_.accept(std::move(socket), peer);
  } else if (!gone && reading_headers_ < max_reading_headers) {
    ++reading_headers_;
    const auto executor = socket.get_executor();
    asio::co_spawn(executor, read_proxy_header(std::move(socket), peer), asio::detached);
  } else if (!gone) {
    limiter_->note_dropped("too many others have yet to send their PROXY header", Clock::now());
  }
}

asio::awaitable<void> Acceptor::read_proxy_header(asio::ip::tcp::socket accepted,
                                                  asio::ip::address source) {
  const auto socket = std::make_shared<asio::ip::tcp::socket>(std::move(accepted));
  asio::steady_timer deadline(socket->get_executor(), proxy_header_time);
  deadline.async_wait([socket](const asio::error_code& cancelled) {
    if (!cancelled) {
      socket->close();
    }
  });
  try {
    std::string bytes;
    asio::error_code ended;
    ProxyHeader header = parse_proxy_header(bytes);
    while (header.bytes_missing != 0 && !ended) {
      co_await asio::async_read(*socket, asio::dynamic_buffer(bytes),
                                asio::transfer_exactly(header.bytes_missing),
                                asio::redirect_error(asio::use_awaitable, ended));
      header = parse_proxy_header(bytes);
    }
    if (!ended && socket->is_open()) {
      http_.accept(std::move(*socket), header.source.value_or(source));
    }
  } catch (const BadInput& fault) {
    limiter_->note_dropped(fault.what(), Clock::now());
  }
  --reading_headers_;
}

void Acceptor::let_in(asio::ip::tcp::socket socket, const asio::ip::address& source,
                      Arrival arrival) {
  arrival.pass = limiter_->admit(source, Clock::now());
  if (arrival.pass) {
    admit_(std::move(socket), arrival);
  }
}

}  // namespace orbcade::server
