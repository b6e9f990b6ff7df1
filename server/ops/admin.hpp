// What a host can ask of a running server.
#pragma once

#include "common/replay/json_fields.hpp"
#include "server/gateway/host.hpp"

namespace orbcade::server {

// From {"command", "argument"} to {"lines": [objects]}. Throws BadInput.
replay::Json administer(Host& host, const replay::Json& request);

}  // namespace orbcade::server
