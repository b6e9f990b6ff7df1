// Invites and names as people paste them, and a name with a dead address.
#include <nlohmann/json.hpp>

#include "common/net/connector.hpp"
#include "common/protocol/invite.hpp"
#include "common/protocol/user_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

#include <asio/io_context.hpp>

namespace orbcade::testing {
namespace {

TEST_CASE("an invite is found in whatever a chat program or a person wraps it in") {
  const std::string room = GENERATE("", "/CLUB");
  const std::string invite = "orbcade://" +
                             std::string(GENERATE("arcade.example:7480", "[::1]:7000")) + room +
                             "#" + std::string(64, 'a');
  for (const std::string& line : read_lines(data_file("pasted/invites.jsonl"))) {
    std::string text = nlohmann::json::parse(line).value("text", "INVITE");
    for (std::size_t at = text.find("INVITE"); at != std::string::npos; at = text.find("INVITE")) {
      text.replace(at, std::string_view("INVITE").size(), invite);
    }
    CAPTURE(text);
    CHECK(protocol::to_text(protocol::parse_invite(text)) == invite);
  }
  CHECK(protocol::to_text(protocol::parse_invite(
            std::string(invite).insert(invite.size() - 20, "\r\n> "))) == invite);
  CHECK_THROWS_WITH(protocol::parse_invite(invite.substr(0, invite.size() - 1) + "!"),
                    ContainsSubstring("cut off"));
}

TEST_CASE("a name that shows nothing is refused, and a pasted one or one with a flag is taken") {
  for (const std::string& line : read_lines(data_file("pasted/names.jsonl"))) {
    const nlohmann::json example = nlohmann::json::parse(line);
    const std::string name = example["name"];
    const std::string right = example["right"];
    const auto given = [&] { return protocol::account_name(name, false, "Orbcade"); };
    CAPTURE(line);
    if (right == "refused as empty") {
      CHECK_THROWS_WITH(given(), ContainsSubstring("is empty"));
    } else if (right.starts_with("accepted as ")) {
      CHECK(given() == (right.ends_with("it is") ? name : right.substr(right.rfind(' ') + 1)));
    } else {
      CHECK(given() == "Player \"" + name + "\"");
    }
  }
}

TEST_CASE("an address that drops packets does not keep the next from being tried") {
  using asio::ip::tcp;
  asio::io_context io;
  const tcp::endpoint anywhere(asio::ip::address_v4::loopback(), 0);
  // Once its queue is full, a listener lets further attempts go unanswered.
  tcp::acceptor deaf(io, tcp::v4());
  deaf.bind(anywhere);
  deaf.listen(0);
  tcp::socket filler(io);
  filler.connect(deaf.local_endpoint());
  const tcp::acceptor good(io, anywhere);

  std::optional<tcp::endpoint> reached;
  net::Connector::start(io.get_executor(), {deaf.local_endpoint(), good.local_endpoint()},
                        [&](const asio::error_code&, const tcp::socket& socket) {
                          reached = socket.remote_endpoint();
                        });
  io.run_for(std::chrono::seconds(30));
  CHECK(reached == good.local_endpoint());

  const tcp::endpoint six(asio::ip::address_v6::loopback(), 1);
  CHECK(net::Connector::in_order({six, six, anywhere}) ==
        net::Connector::Endpoints{six, anywhere, six});
}

}  // namespace
}  // namespace orbcade::testing
