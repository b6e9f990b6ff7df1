// What a host can ask of a running server.
#pragma once

#include "common/protocol/invite.hpp"
#include "common/replay/json_fields.hpp"
#include "server/ops/config/config.hpp"

namespace orbcade::server {

// The server, as it is at the time of a command.
struct Administered {
  Host& host;
  Config config;
  protocol::Invite invite;
};

// From {"command", "argument"}, and for some "value", "reason" and "for", to {"lines": [objects]}.
// With "more", the command has more to do, and is to be sent again with that as its argument.
// Throws BadInput.
replay::Json administer(const Administered& server, const replay::Json& request);

}  // namespace orbcade::server
