// A Unix socket.
#include "server/ops/admin/endpoint.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <asio/local/stream_protocol.hpp>
#include <asio/posix/stream_descriptor.hpp>

namespace orbcade::server {
namespace {

// A socket's path may be only 107 bytes long, so it is named through its open folder.
void use_endpoint(const std::filesystem::path& folder, const auto& use) {
  const int opened = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (opened < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  asio::io_context io;
  const asio::posix::stream_descriptor closed_at_the_end(io, opened);
  use(asio::local::stream_protocol::endpoint(fmt::format("/proc/self/fd/{}/socket", opened)));
}

}  // namespace

std::string listen_in(const std::filesystem::path& folder, AdminAcceptor& acceptor) {
  using std::filesystem::perms;
  remove(folder / "socket");
  use_endpoint(folder, [&acceptor](const AdminProtocol::endpoint& endpoint) {
    acceptor = AdminAcceptor(acceptor.get_executor(), endpoint);
  });
  permissions(folder / "socket", perms::owner_read | perms::owner_write);
  return "";
}

std::string connect_in(const std::filesystem::path& folder, AdminProtocol::iostream& stream) {
  use_endpoint(folder, [&stream](const AdminProtocol::endpoint& endpoint) {
    if (stream.connect(endpoint); !stream) {
      throw std::system_error(stream.error());
    }
  });
  return "";
}

}  // namespace orbcade::server
