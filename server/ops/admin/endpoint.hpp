// Where the admin socket is. Each system has its own way to keep other users from it.
#pragma once

#include <filesystem>
#include <string>
#include <utility>  // before Asio 1.22, which forgets to include it

#include <asio/basic_socket_acceptor.hpp>
#include <asio/generic/stream_protocol.hpp>
#include <asio/io_context.hpp>

namespace orbcade::server {

using AdminProtocol = asio::generic::stream_protocol;
using AdminAcceptor = asio::basic_socket_acceptor<AdminProtocol>;

// Both return what a caller must say first, which is empty where only this user can connect. The
// folder is this user's alone. They throw std::system_error or FileError.
std::string listen_in(const std::filesystem::path& folder, AdminAcceptor& acceptor);
std::string connect_in(const std::filesystem::path& folder, AdminProtocol::iostream& stream);

}  // namespace orbcade::server
