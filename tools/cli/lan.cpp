#include <fmt/core.h>

#include <thread>

#include "client/network/udp_lan_search.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {

int run_lan(Style style) {
  session::UdpLanSearch search;
  for (const Instant end = Clock::now() + std::chrono::seconds(3); Clock::now() < end;) {
    search.update(Clock::now());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  for (const session::LanServer& server : search.servers()) {
    const std::string invite = protocol::to_text(server.invite);
    style == Style::json
        ? print_json({{"name", server.name},
                      {"players", server.players},
                      {"ping_ms", to_milliseconds(server.ping)},
                      {"invite", invite}})
        : print_line(fmt::format("{}, {} online: {}", server.name, server.players, invite));
  }
  if (search.servers().empty()) {
    complain("no server on the LAN answered");
  }
  return search.servers().empty() ? exit_usage : exit_good;
}

}  // namespace orbcade::cli
