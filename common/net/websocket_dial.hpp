// The client's side of a WebSocket's opening, for tools that connect as a browser does.
#pragma once

#include <functional>
#include <memory>
#include <utility>  // before Asio 1.22, which forgets to include it

#include <asio/ip/tcp.hpp>

#include "common/protocol/invite.hpp"

namespace orbcade::net {

// Closing the socket cancels it. After success, give the socket to a Channel.
void open_websocket(const std::shared_ptr<asio::ip::tcp::socket>& socket,
                    const protocol::Address& server,
                    std::function<void(const asio::error_code&)> done);

}  // namespace orbcade::net
