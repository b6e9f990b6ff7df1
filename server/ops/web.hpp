// The HTTP side of a server: its status page, API, health checks and metrics.
#pragma once

#include <memory>

#include "server/gateway/host.hpp"

namespace orbcade::server {

class Web {
 public:
  // It is serving, on threads of its own, when this returns. Throws CannotListen.
  Web(Host& host, Catalogue games, const wire::Address& address,
      const std::function<wire::Invite()>& invite);
  ~Web();

  // With the port that it really has.
  const wire::Address& address() const { return address_; }

 private:
  struct Serving;

  wire::Address address_;
  std::unique_ptr<Serving> serving_;
};

// Whether a server at that HTTP address says that it is healthy.
bool is_healthy(const wire::Address& address);

}  // namespace orbcade::server
