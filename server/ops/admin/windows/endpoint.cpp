// A port on loopback, and a file with its number and a secret.
#include "server/ops/admin/endpoint.hpp"

#include <fmt/core.h>

#include <asio/ip/tcp.hpp>
#include <sstream>

#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/protocol/crypto.hpp"

namespace orbcade::server {
namespace {

AdminProtocol::endpoint on_loopback(std::uint16_t port) {
  return asio::ip::tcp::endpoint(asio::ip::address_v4::loopback(), port);
}

}  // namespace

std::string listen_in(const std::filesystem::path& folder, AdminAcceptor& acceptor) {
  acceptor = AdminAcceptor(acceptor.get_executor(), on_loopback(0), false);
  const AdminProtocol::endpoint bound = acceptor.local_endpoint();
  const std::uint16_t port = ntohs(reinterpret_cast<const sockaddr_in*>(bound.data())->sin_port);
  std::string secret = to_hex(protocol::secure_random_bytes(16));
  write_file_atomically(folder / "socket", fmt::format("{} {}\n", port, secret), Readers::owner);
  return secret;
}

std::string connect_in(const std::filesystem::path& folder, AdminProtocol::iostream& stream) {
  constexpr std::size_t max_file_bytes = 100;
  std::uint16_t port = 0;
  std::string secret;
  std::istringstream(read_file(folder / "socket", max_file_bytes)) >> port >> secret;
  if (stream.connect(on_loopback(port)); !stream) {
    throw std::system_error(stream.error());
  }
  return secret;
}

}  // namespace orbcade::server
