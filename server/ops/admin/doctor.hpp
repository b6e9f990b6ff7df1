// `admin doctor`: looks at everything that a server depends on, and changes nothing.
#pragma once

#include <optional>

#include "common/protocol/invite.hpp"
#include "common/replay/json_fields.hpp"
#include "server/ops/config/config.hpp"

namespace orbcade::server {

// Lines of "check", "state" (ok, warning or problem), "found" and, unless it is ok, "advice".
// `invite` is that of the server, if it is running.
replay::Json examine(const Config& config, const std::optional<protocol::Invite>& invite);

}  // namespace orbcade::server
