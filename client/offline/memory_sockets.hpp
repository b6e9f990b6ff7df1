// Connections between a session and the server's logic in one thread.
#pragma once

#include <deque>
#include <map>

#include "client/session/transport.hpp"
#include "server/logic/arcade.hpp"

namespace orbcade::session {

class MemorySockets final : public server::Sockets {
 public:
  // It stamps what arrives with this clock.
  explicit MemorySockets(std::function<Instant()> now) : now_(std::move(now)) {}

  std::unique_ptr<Transport> connect();
  // Gives the logic all that clients have sent.
  void deliver(server::Arcade& arcade);

  void send(server::ConnectionId connection, std::string_view payload) override;
  void close(server::ConnectionId connection) override;

 private:
  class ClientEnd;
  using Events = std::deque<TransportEvent>;

  std::function<Instant()> now_;
  std::deque<std::pair<server::ConnectionId, TransportEvent>> to_server_;
  // Of the connections that are open.
  std::map<server::ConnectionId, std::shared_ptr<Events>> to_clients_;
  std::uint64_t made_ = 0;
};

}  // namespace orbcade::session
