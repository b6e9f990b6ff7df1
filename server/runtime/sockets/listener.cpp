#include "server/runtime/sockets/listener.hpp"

#include <fmt/core.h>

#include <asio/ip/v6_only.hpp>

#include "server/runtime/host.hpp"

namespace orbcade::server {

Listener::Listener(asio::io_context& io, const protocol::Address& address, Accepted accepted)
    : acceptor_(io), rest_(io), address_(address), accepted_(std::move(accepted)) {
  using asio::ip::tcp;
  try {
    const tcp::endpoint endpoint =
        *tcp::resolver(io)
             .resolve(address.host, std::to_string(address.port), tcp::resolver::passive)
             .begin();
    acceptor_.open(endpoint.protocol());
#ifndef _WIN32
    // For a quick restart. Windows allows that anyway, and with this would share a port in use.
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
#endif
    if (endpoint.address().is_v6()) {
      acceptor_.set_option(asio::ip::v6_only(false));
    }
    acceptor_.bind(endpoint);
    acceptor_.listen();
    address_.port = acceptor_.local_endpoint().port();
  } catch (const asio::system_error& fault) {
    throw CannotListen(
        fmt::format("cannot listen on {}: {}", protocol::to_text(address), fault.code().message()));
  }
  accept_next();
}

void Listener::accept_next() {
  acceptor_.async_accept([this](const asio::error_code& error, asio::ip::tcp::socket socket) {
    if (!acceptor_.is_open()) {
      return;
    }
    if (!error) {
      accepted_(std::move(socket));
      accept_next();
      return;
    }
    // Most likely there are no file descriptors left, and trying again at once would spin.
    rest_.expires_after(std::chrono::milliseconds(100));
    rest_.async_wait([this](const asio::error_code&) { accept_next(); });
  });
}

}  // namespace orbcade::server
