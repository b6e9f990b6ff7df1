// hosted-game PROFILE LEASE_SECONDS: "Host a game" with no window. It reads the words look, open
// and close, and answers each with how far the link reaches, and the link.
#include <iostream>
#include <thread>

#include "client/platform/desktop/hosting/hosted_server.hpp"
#include "common/games/catalogue/catalogue.hpp"

int main(int count, char** words) {
  using namespace orbcade;
  using State = client::Reach::State;
  if (count != 3) {
    return 2;
  }
  client::HostedServer server(catalogue(), words[1], "Host", "0.0.0.0",
                              std::chrono::seconds(std::stoi(words[2])));
  for (std::string word; std::cin >> word;) {
    if (word != "look") {
      server.open_port(word == "open");
    }
    while (server.reach().state == State::asking) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    constexpr std::array names{"local", "asking", "open", "no-router", "refused", "behind-nat"};
    const client::Reach reach = server.reach();
    protocol::Invite invite = server.invite();
    invite.address = reach.state == State::open ? reach.address : invite.address;
    std::cout << names.at(static_cast<std::size_t>(reach.state)) << ' ' << to_link(invite) << '\n'
              << std::flush;
  }
}
