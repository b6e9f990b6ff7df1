// The host's commands that only look.
#pragma once

#include <optional>

#include "common/replay/json_fields.hpp"
#include "orbcade/v1/moderation.pb.h"
#include "server/runtime/host.hpp"

namespace orbcade::server {

replay::Json line_of(const v1::Action& action);
// Its lines, or nothing for any other command.
std::optional<replay::Json> listing(Host& host, const std::string& command,
                                    const std::string& argument);

}  // namespace orbcade::server
