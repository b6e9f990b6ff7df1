// What a host can ask of a running server.
#pragma once

#include "common/replay/json_fields.hpp"
#include "server/runtime/host.hpp"

namespace orbcade::server {

// From {"command", "argument"} to {"lines": [objects]}. With "more", the command has more to do,
// and is to be sent again with that as its argument. Throws BadInput.
replay::Json administer(Host& host, const std::string& database_url, const replay::Json& request);

// Goes on for a few seconds with any that was interrupted.
void resume_deletions(Host& host);

}  // namespace orbcade::server
