// A server on loopback inside the test's process, with other players on it.
#pragma once

#include "client/hosting/hosted_server.hpp"
#include "client/screens/community/entry.hpp"
#include "client/screens/shell/launch.hpp"
#include "client/session/network.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "tests/support/files.hpp"

namespace orbcade::testing {

class Neighbourhood {
 public:
  Neighbourhood() { setenv("ORBCADE_LAN_SEARCH", "127.0.0.1", 1); }

  // Whatever address the game is given, it reaches this server and no other.
  client::Launch launch() {
    return {
        .name = "Tester",
        .invite = server_.invite(),
        .community = client::community::open,
        .dial = [this](const protocol::Address&) { return network_.dialer(server_.address()); }};
  }

  protocol::Invite invite() const { return server_.invite(); }

  std::unique_ptr<session::Session> move_in(std::string name) {
    return std::make_unique<session::Session>(
        catalogue(), network_.dialer(server_.address()),
        server_.login(protocol::Identity::generate(), std::move(name)));
  }

 private:
  ScratchFolder folder_;
  session::Network network_;
  session::HostedServer server_{catalogue(), folder_.path(), "Club", "127.0.0.1"};
};

}  // namespace orbcade::testing
