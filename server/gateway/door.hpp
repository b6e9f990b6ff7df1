// Accepts TLS connections, keeps their number within the limits, and carries their frames.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <unordered_map>

#include "common/wire/channel.hpp"
#include "server/context/allowance.hpp"
#include "server/gateway/host.hpp"

namespace orbcade::server {

class Door final : public Connections {
 public:
  // Brings the logic's clock up to date and runs the call on it.
  using Enter = std::function<void(const std::function<void(Arcade&)>&)>;

  Door(asio::io_context& io, const wire::Address& address, wire::TlsContext tls,
       const DoorLimits& limits, Enter enter);

  void open();
  // Stops accepting. `emptied` is called when the last connection has gone.
  void shut(std::function<void()> emptied);
  void reload(const wire::TlsContext& tls, const DoorLimits& limits);
  std::uint16_t port() const { return acceptor_.local_endpoint().port(); }
  const std::string& fingerprint() const { return tls_.fingerprint(); }

  void send(ConnectionId connection, std::string_view payload) override;
  void close(ConnectionId connection) override;

 private:
  struct Origin {
    int connections = 0;
    Allowance arrivals;
  };

  asio::awaitable<void> accept_all();
  void admit(asio::ip::tcp::socket socket);
  std::string_view objection_to(Origin& origin);
  wire::Channel::Listener listener_for(ConnectionId connection, const std::string& origin,
                                       std::string_view objection);
  void forget_idle_origins();

  asio::ip::tcp::acceptor acceptor_;
  wire::TlsContext tls_;
  DoorLimits limits_;
  Enter enter_;
  std::function<void()> emptied_;
  std::unordered_map<ConnectionId, std::shared_ptr<wire::Channel>> channels_;
  std::map<std::string, Origin> origins_;
  std::uint64_t accepted_ = 0;
  int being_refused_ = 0;
};

}  // namespace orbcade::server
