// The ping of a server that the player has not joined. It times a connection's two handshakes,
// TCP's and TLS's, which take a round trip each, and hangs up without saying who asked.
#pragma once

#include "client/session/transport.hpp"

namespace orbcade::client {

class PingProbe {
 public:
  explicit PingProbe(session::Dialer dialer) : dialer_(std::move(dialer)) {}

  // True if the answer has changed.
  bool update(Instant now);
  // Empty until the server has answered, and again once it fails to.
  std::optional<Duration> ping() const { return ping_; }
  bool failed() const { return failed_; }

 private:
  session::Dialer dialer_;
  std::unique_ptr<session::Transport> line_;
  Instant dialled_;
  Instant next_;
  std::optional<Duration> last_;
  std::optional<Duration> ping_;
  bool failed_ = false;
};

}  // namespace orbcade::client
