// One connection to a server, as the session sees it. Tests put a fake network behind this.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "common/core/clock.hpp"
#include "common/core/message.hpp"

namespace orbcade::session {

struct Opened {
  std::string binding;      // what the login signs
  std::string fingerprint;  // of the server's key
  Instant when{};
};

struct Arrived {
  std::string payload;
  Instant when;
};

struct Closed {
  Message reason;
};

using TransportEvent = std::variant<Opened, Arrived, Closed>;

// Destroying it sends what is queued, and closes.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(std::string payload) = 0;
  // For a move that nothing will follow for a while. See net::Channel::send_urgent.
  virtual void send_urgent(std::string payload) { send(std::move(payload)); }
  // Never blocks.
  virtual std::optional<TransportEvent> receive() = 0;
};

// Starts a new connection each time that it is called.
using Dialer = std::function<std::unique_ptr<Transport>()>;

}  // namespace orbcade::session
