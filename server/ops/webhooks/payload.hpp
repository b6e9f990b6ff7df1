// What a webhook is sent: one JSON object that Discord and Slack both show, with the facts beside
// it for a receiver of the host's own.
#pragma once

#include "common/replay/json_fields.hpp"
#include "server/logic/context/context.hpp"

namespace orbcade::server {

replay::Json payload_of(Catalogue games, const Happening& happening);

// "sha256=" and the HMAC, in hex, of the time, a full stop and the body.
std::string signature_of(std::string_view secret, std::int64_t time, std::string_view body);

}  // namespace orbcade::server
