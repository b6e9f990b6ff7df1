// What anybody may be shown over HTTP: the status page and the API.
#pragma once

#include "server/runtime/host.hpp"
#include "server/runtime/http/message.hpp"

namespace orbcade::server {

// It blocks on the database, and throws if that fails.
http::Response public_page(Host& host, Catalogue games, const protocol::Invite& invite,
                           const http::Request& request);

http::Response error_response(int status, std::string_view reason);

}  // namespace orbcade::server
