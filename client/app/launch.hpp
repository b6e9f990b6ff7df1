// What the game was started to do.
#pragma once

#include <filesystem>
#include <optional>

#include "common/protocol/invite.hpp"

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
  // For tests: it logs where the widgets are and how a match stands.
  bool trace = false;
};

}  // namespace orbcade::client
