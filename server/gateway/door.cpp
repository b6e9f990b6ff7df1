#include "server/gateway/door.hpp"

#include <fmt/core.h>

#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>

#include "server/lobby/arcade.hpp"

namespace orbcade::server {
namespace {

using asio::ip::tcp;

// Telling a client why it is refused takes a handshake, so only so many are told at once.
constexpr int max_being_refused = 32;
constexpr std::chrono::milliseconds accept_retry_time{100};
constexpr double arrival_window_seconds = 10;

// One IPv6 customer has a whole /64, so that counts as one address.
std::string origin_of(const asio::ip::address& address) {
  if (address.is_v4() || address.to_v6().is_v4_mapped()) {
    return address.to_string();
  }
  const auto bytes = address.to_v6().to_bytes();
  return {bytes.begin(), bytes.begin() + 8};
}

}  // namespace

Door::Door(asio::io_context& io, const wire::Address& address, wire::TlsContext tls,
           const DoorLimits& limits, Enter enter)
    : acceptor_(io), tls_(std::move(tls)), limits_(limits), enter_(std::move(enter)) {
  try {
    const tcp::endpoint endpoint =
        *tcp::resolver(io)
             .resolve(address.host, std::to_string(address.port), tcp::resolver::passive)
             .begin();
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    if (endpoint.address().is_v6()) {
      acceptor_.set_option(asio::ip::v6_only(false));
    }
    acceptor_.bind(endpoint);
    acceptor_.listen();
  } catch (const asio::system_error& fault) {
    throw CannotListen(
        fmt::format("cannot listen on {}: {}", wire::to_text(address), fault.code().message()));
  }
}

void Door::open() {
  asio::co_spawn(acceptor_.get_executor(), accept_all(), asio::detached);
}

void Door::shut(std::function<void()> emptied) {
  acceptor_.close();
  emptied_ = std::move(emptied);
  for (const auto& [connection, channel] : channels_) {
    channel->close();
  }
  if (channels_.empty()) {
    emptied_();
  }
}

void Door::reload(const wire::TlsContext& tls, const DoorLimits& limits) {
  tls_ = tls;
  limits_ = limits;
}

asio::awaitable<void> Door::accept_all() {
  asio::steady_timer rest(acceptor_.get_executor());
  while (acceptor_.is_open()) {
    asio::error_code error;
    tcp::socket socket =
        co_await acceptor_.async_accept(asio::redirect_error(asio::use_awaitable, error));
    if (!error && acceptor_.is_open()) {
      admit(std::move(socket));
    } else if (acceptor_.is_open()) {
      // Most likely there are no file descriptors left, and trying again at once would spin.
      rest.expires_after(accept_retry_time);
      co_await rest.async_wait(asio::use_awaitable);
    }
  }
}

std::string_view Door::objection_to(Origin& origin) {
  if (static_cast<int>(channels_.size()) - being_refused_ >= limits_.max_connections) {
    return "server full; try again later";
  }
  if (limits_.max_per_address > 0 &&
      (origin.connections >= limits_.max_per_address || !origin.arrivals.take(Clock::now()))) {
    return "too many connections have come from your address; try again later";
  }
  return {};
}

void Door::admit(tcp::socket socket) {
  asio::error_code gone;
  const std::string key = origin_of(socket.remote_endpoint(gone).address());
  if (gone) {
    return;
  }
  if (++accepted_ % 1024 == 0) {
    forget_idle_origins();
  }
  const double burst = limits_.max_per_address;
  Origin& origin =
      origins_.try_emplace(key, Origin{0, {burst, burst / arrival_window_seconds}}).first->second;
  const std::string_view objection = objection_to(origin);
  if (!objection.empty() && being_refused_ >= max_being_refused) {
    return;
  }
  const ConnectionId connection{accepted_};
  const auto channel =
      std::make_shared<wire::Channel>(std::move(socket), tls_, wire::max_client_frame_bytes);
  ++(objection.empty() ? origin.connections : being_refused_);
  channels_.emplace(connection, channel);
  channel->start(listener_for(connection, key, objection));
}

wire::Channel::Listener Door::listener_for(ConnectionId connection, const std::string& origin,
                                           std::string_view objection) {
  wire::Channel::Listener listener;
  listener.opened = [this, connection, objection](const std::string& binding, const std::string&) {
    enter_([&](Arcade& arcade) {
      arcade.opened(connection, binding);
      if (!objection.empty()) {
        arcade.expel(connection, v1::Error::CODE_SERVER_FULL, objection);
      }
    });
  };
  listener.received = [this, connection](std::string_view payload) {
    enter_([&connection, &payload](Arcade& arcade) { arcade.received(connection, payload); });
  };
  listener.bad_frame = [this, connection](const std::string& complaint) {
    enter_([&](Arcade& arcade) { arcade.expel(connection, v1::Error::CODE_BAD_FRAME, complaint); });
  };
  listener.ended = [this, connection, origin, refused = !objection.empty()](const std::string&) {
    channels_.erase(connection);
    --(refused ? being_refused_ : origins_.at(origin).connections);
    enter_([connection](Arcade& arcade) { arcade.closed(connection); });
    if (emptied_ && channels_.empty()) {
      emptied_();
    }
  };
  return listener;
}

void Door::forget_idle_origins() {
  std::erase_if(origins_, [now = Clock::now()](const auto& entry) {
    return entry.second.connections == 0 && entry.second.arrivals.is_whole(now);
  });
}

void Door::send(ConnectionId connection, std::string_view payload) {
  if (const auto found = channels_.find(connection); found != channels_.end()) {
    found->second->send(payload);
  }
}

void Door::close(ConnectionId connection) {
  if (const auto found = channels_.find(connection); found != channels_.end()) {
    found->second->close();
  }
}

}  // namespace orbcade::server
