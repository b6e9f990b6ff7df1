// The limit on servers found on the LAN.
#include <memory>  // before Asio, which otherwise picks another allocator than in other files

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "client/network/udp_lan_search.hpp"
#include "common/protocol/limits.hpp"
#include "orbcade/v1/protocol.pb.h"
#include "tests/system/limits/edge.hpp"

namespace orbcade::testing {
namespace {

TEST_CASE_METHOD(UnderMemoryCap, "a search of the LAN lists only so many servers") {
  using asio::ip::udp;
  // The port is fixed, so the test takes a loopback address of its own.
  const std::string host = "127.0.74.80";
  asio::io_context io;
  udp::socket servers(io, udp::v4());
  servers.set_option(udp::socket::reuse_address(true));
  servers.bind({asio::ip::make_address(host), protocol::default_port});
  session::UdpLanSearch search({host});
  const Instant now = Clock::now();
  search.update(now);
  udp::endpoint asker;
  std::array<char, protocol::discovery_bytes> question{};
  servers.receive_from(asio::buffer(question), asker);

  const auto announce = [&](int port, const std::string& name) {
    v1::Announcement said;
    said.set_port(port);
    said.set_name(name);
    said.set_fingerprint(std::string(64, 'a'));
    servers.send_to(
        asio::buffer(std::string(protocol::discovery_answer) + said.SerializeAsString()), asker);
    search.update(now);
  };
  for (int port = 1; port <= 65; ++port) {
    announce(port, "Club");
  }
  // Once this has been heard, so has everything before it.
  announce(1, "Last");
  while (search.servers().empty() || search.servers()[0].name != "Last") {
    REQUIRE(Clock::now() - now < std::chrono::seconds(60));
    search.update(now);
  }
  CHECK(search.servers().size() == 64);
}

}  // namespace
}  // namespace orbcade::testing
