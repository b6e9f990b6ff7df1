// What the game was started to do.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "client/screens/shell/community.hpp"
#include "client/session/transport.hpp"
#include "common/os/jobs.hpp"
#include "common/protocol/invite.hpp"
#include "common/sim/bot.hpp"
#include "common/sim/bot_driver.hpp"

namespace orbcade::client {

struct Launch {
  std::filesystem::path profile;
  std::string name;
  std::optional<protocol::Invite> invite;
  std::filesystem::path file;
  // From --play.
  std::string game;
  std::string mode;
  std::optional<int> bot_level;
  std::optional<std::uint64_t> seed;
  std::unique_ptr<Community> (*community)(App& app) = nullptr;

  // For tests. `trace` logs where the widgets are and how a match stands.
  bool trace = false;
  // Where the bots of offline matches think.
  Thinker thinker = run_in_background;
  std::string lan_listen_host = "0.0.0.0";
  // If set, it makes every connection to a server outside this process.
  std::function<session::Dialer(const protocol::Address&)> dial;
};

}  // namespace orbcade::client
