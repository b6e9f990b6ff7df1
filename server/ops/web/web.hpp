// The HTTP side of a server. The operators' port has everything; a public port has only the status
// page and the API.
#pragma once

#include <memory>
#include <optional>

#include "server/ops/web/metrics.hpp"
#include "server/runtime/host.hpp"

namespace orbcade::server {

struct WebOptions {
  protocol::Address operators;
  std::optional<protocol::Address> public_port;
  // On each port.
  int max_connections = 0;
  // Both are called from any thread.
  std::function<protocol::Invite()> invite;
  std::function<Upkeep()> upkeep = [] { return Upkeep{}; };
};

class Web {
 public:
  // It is serving, on threads of its own, when this returns. Throws CannotListen.
  Web(Host& host, Catalogue games, const WebOptions& options);
  ~Web();

  // With the ports that they really have.
  const protocol::Address& address() const;
  std::optional<protocol::Address> public_address() const;

 private:
  class Serving;

  std::unique_ptr<Serving> serving_;
};

// Whether a server at that HTTP address says that it is healthy.
bool is_healthy(const protocol::Address& address);

}  // namespace orbcade::server
