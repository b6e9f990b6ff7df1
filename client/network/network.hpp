// The thread that runs a client's TLS connections, so that a stalled window cannot stall them.
#pragma once

#include <memory>

#include "client/session/transport.hpp"
#include "common/protocol/invite.hpp"

namespace orbcade::session {

// It must outlive its dialers and their sessions. One serves any number of connections.
class Network {
 public:
  enum class Carrier : bool { tcp, websocket };

  explicit Network(Carrier carrier = Carrier::tcp);
  ~Network();

  Dialer dialer(const protocol::Address& address);

  // For programs with no frame loop: returns early when any connection has news.
  void wait(Duration longest);

  struct Thread;

 private:
  std::unique_ptr<Thread> thread_;
};

}  // namespace orbcade::session
