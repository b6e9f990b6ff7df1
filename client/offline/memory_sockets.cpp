#include "client/offline/memory_sockets.hpp"

namespace orbcade::session {
namespace {

// What a login signs. Nobody else can reach the server, so it need be no secret.
constexpr std::string_view offline_binding = "offline";

}  // namespace

class MemorySockets::ClientEnd final : public Transport {
 public:
  ClientEnd(MemorySockets& sockets, server::ConnectionId id)
      : sockets_(sockets), id_(id), received_(sockets.to_clients_.at(id)) {}
  ~ClientEnd() override { sockets_.to_server_.emplace_back(id_, Closed{}); }

  void send(std::string payload) override {
    sockets_.to_server_.emplace_back(id_, Arrived{std::move(payload)});
  }

  std::optional<TransportEvent> receive() override {
    if (received_->empty()) {
      return std::nullopt;
    }
    TransportEvent event = std::move(received_->front());
    received_->pop_front();
    return event;
  }

 private:
  MemorySockets& sockets_;
  server::ConnectionId id_;
  std::shared_ptr<Events> received_;
};

std::unique_ptr<Transport> MemorySockets::connect() {
  const server::ConnectionId id{++made_};
  const Opened opened{std::string(offline_binding), "", now_()};
  to_clients_[id] = std::make_shared<Events>(Events{opened});
  to_server_.emplace_back(id, opened);
  return std::make_unique<ClientEnd>(*this, id);
}

void MemorySockets::deliver(server::Arcade& arcade) {
  for (const auto& [id, event] : std::exchange(to_server_, {})) {
    if (!to_clients_.contains(id)) {
      continue;
    }
    if (const auto* arrived = std::get_if<Arrived>(&event)) {
      arcade.received(id, arrived->payload);
    } else if (const auto* opened = std::get_if<Opened>(&event)) {
      arcade.opened(id, opened->binding);
    } else {
      to_clients_.erase(id);
      arcade.closed(id);
    }
  }
}

void MemorySockets::send(server::ConnectionId connection, std::string_view payload) {
  if (const auto client = to_clients_.find(connection); client != to_clients_.end()) {
    client->second->emplace_back(Arrived{std::string(payload), now_()});
  }
}

void MemorySockets::close(server::ConnectionId connection) {
  if (const auto client = to_clients_.extract(connection)) {
    client.mapped()->emplace_back(Closed{"closed by the server"});
  }
}

}  // namespace orbcade::session
