// The limits on each address, and the ways of reaching a server, on real sockets.
#include <fmt/core.h>

#include <csignal>

#include "tests/e2e/programs.hpp"
#include "tests/support/real_postgres.hpp"

namespace orbcade::testing {
namespace {

Finished play_alone(const std::string& address, const std::filesystem::path& profile) {
  return run_cli({"bot", "--server", address, "--game", "blobs", "--against-bot", "1",
                  "--max-ticks", "30", "--profile", profile});
}

TEST_CASE("behind a balancer, each player's own address has its limit of new accounts") {
  RealServer server({"--clock-speed", "20", "--proxy-protocol", "true", "--max-per-address", "2"});
  const ScratchFolder folder;
  const std::string port = free_port();
  const std::string other_port = free_port();
  write_text(
      folder / "haproxy.cfg",
      fmt::format("global\n maxconn 50\ndefaults\n mode tcp\n timeout connect 9s\n"
                  " timeout client 30s\n timeout server 30s\n"
                  "listen one\n bind 127.0.0.1:{1}\n"
                  " tcp-request connection set-src ipv4(192.0.2.1)\n server s {0} send-proxy\n"
                  "listen other\n bind 127.0.0.1:{2}\n"
                  " tcp-request connection set-src ipv4(192.0.2.2)\n server s {0} send-proxy-v2\n",
                  server.address(), port, other_port));
  Child balancer(haproxy(folder / "haproxy.cfg"));
  balancer.wait_for("Loading success");

  answer(play_alone("127.0.0.1:" + port, folder / "ann"));
  answer(play_alone("127.0.0.1:" + port, folder / "bob"));
  // A reload starts the count of connections afresh, but not that of accounts.
  server.process().signal(SIGHUP);
  server.process().wait_for("reloaded");
  CHECK_THAT(play_alone("127.0.0.1:" + port, folder / "cat").output,
             ContainsSubstring("too many new players have come from your address"));
  answer(play_alone("127.0.0.1:" + port, folder / "ann"));
  answer(play_alone("127.0.0.1:" + other_port, folder / "cat"));

  CHECK(play_alone(server.address(), folder / "ann").status == 2);
  server.process().wait_for("did not begin with a PROXY header");
}

}  // namespace
}  // namespace orbcade::testing
