// A server that outgrows its club: a balancer, too few descriptors, and the move to PostgreSQL.
#include <fmt/core.h>

#include <csignal>
#include <deque>

#include "tests/support/real_postgres.hpp"
#include "tests/system/e2e/programs.hpp"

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

TEST_CASE("short of file descriptors, a server says that it is full and plays on") {
  const ScratchFolder folder;
  Child server({"prlimit", "--nofile=114", program("orbcade-server"), "--listen", "127.0.0.1:0",
                "--http", "127.0.0.1:0", "--data", folder / "data", "--clock-speed", "5"});
  CHECK_THAT(server.wait_for("lowers max_connections"), ContainsSubstring(R"(to="6")"));
  const std::string invite = field_of(server.wait_for("ready game="), "invite");
  const auto wait_in = [&invite](int room) {
    return cli({"bot", "--json", "--server", invite, "--game", "blobs", "--max-ticks", "600",
                "--room", std::to_string(room)});
  };
  std::deque<Child> players;
  for (const int room : {1, 2, 3, 4, 5, 5}) {
    players.emplace_back(wait_in(room));
    server.wait_for("logged in");
  }
  CHECK_THAT(run(wait_in(6)).output, ContainsSubstring("server full"));
  const Json played = answer(Finished(players.back()));
  CHECK(answer(run_cli({"replay", "verify", folder / "data/replays"}))["hash"] == played["hash"]);
}

TEST_CASE("a host moves to PostgreSQL in mid-match, and keeps the match and the invite") {
  RealPostgres postgres;
  const std::string url = postgres.new_database();
  RealServer club({"--clock-speed", "3"});
  Child player(cli({"bot", "--json", "--server", club.invite(), "--game", "blobs", "--against-bot",
                    "1", "--max-ticks", "600"}));
  club.process().wait_for("match started");
  const Words move{"admin", "--data", club.data(), "move-to", url};
  CHECK_THAT(run_cli(move).output, ContainsSubstring("stop it first"));
  club.kill();
  answer(run_cli(move));

  RealServer node({"--clock-speed", "3", "--listen", club.address(), "--database", url});
  CHECK(node.invite() == club.invite());
  const Json played = answer(Finished(player));
  CHECK(played["reconnects"] == 1);
  CHECK(answer(run_cli({"replay", "verify", node.data() / "replays"}))["hash"] == played["hash"]);
  CHECK(answer(run_cli({"admin", "--data", node.data(), "--database", url, "backup",
                        node.data() / "backup"}))["files"] == 2);
}

}  // namespace
}  // namespace orbcade::testing
