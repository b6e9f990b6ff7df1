#include "common/net/connector.hpp"

#include <array>

#include <asio/post.hpp>

namespace orbcade::net {

Connector::Endpoints Connector::in_order(const Endpoints& resolved) {
  std::array<Endpoints, 2> families;
  for (const asio::ip::tcp::endpoint& endpoint : resolved) {
    families.at(endpoint.protocol() == resolved.front().protocol() ? 0 : 1).push_back(endpoint);
  }
  Endpoints ordered;
  for (std::size_t turn = 0; ordered.size() < resolved.size(); ++turn) {
    for (const Endpoints& family : families) {
      if (turn < family.size()) {
        ordered.push_back(family[turn]);
      }
    }
  }
  ordered.resize(std::min(ordered.size(), max_connect_attempts));
  return ordered;
}

Connector::Connector(const asio::any_io_executor& executor, Endpoints endpoints, Done done)
    : endpoints_(std::move(endpoints)), done_(std::move(done)), stagger_(executor) {}

std::shared_ptr<Connector> Connector::start(const asio::any_io_executor& executor,
                                            const Endpoints& resolved, Done done) {
  auto connector = std::make_shared<Connector>(executor, in_order(resolved), std::move(done));
  if (resolved.empty()) {
    asio::post(executor, [connector, executor] {
      asio::ip::tcp::socket none(executor);
      connector->attempt_ended(none, asio::error::host_not_found);
    });
  }
  connector->attempt_next();
  return connector;
}

void Connector::cancel() {
  done_ = nullptr;
  stagger_.cancel();
  for (asio::ip::tcp::socket& socket : attempts_) {
    asio::error_code ignored;
    std::ignore = socket.close(ignored);
  }
}

void Connector::attempt_next() {
  if (!done_ || attempts_.size() == endpoints_.size()) {
    return;
  }
  const asio::ip::tcp::endpoint& endpoint = endpoints_[attempts_.size()];
  asio::ip::tcp::socket& socket = attempts_.emplace_back(stagger_.get_executor());
  socket.async_connect(endpoint,
                       [self = shared_from_this(), &socket](const asio::error_code& error) {
                         self->attempt_ended(socket, error);
                       });
  stagger_.expires_after(connect_stagger);
  stagger_.async_wait([self = shared_from_this()](const asio::error_code& cancelled) {
    if (!cancelled) {
      self->attempt_next();
    }
  });
}

void Connector::attempt_ended(asio::ip::tcp::socket& socket, const asio::error_code& error) {
  if (error && ++failures_ < endpoints_.size()) {
    attempt_next();
  } else if (const Done done = std::exchange(done_, nullptr)) {
    asio::ip::tcp::socket chosen = std::move(socket);
    cancel();
    done(error, std::move(chosen));
  }
}

}  // namespace orbcade::net
