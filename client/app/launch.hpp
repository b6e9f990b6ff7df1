// What the game was started to do.
#pragma once

#include <filesystem>
#include <optional>

#include "common/protocol/invite.hpp"
#include "common/protocol/position_link.hpp"

namespace orbcade::client {

struct Launch {
  std::filesystem::path profile;
  std::string name;
  std::optional<protocol::Invite> invite;
  std::filesystem::path file;
  std::optional<protocol::Position> position;
  // From --play.
  std::string game;
  std::string mode;
  std::optional<int> bot_level;
  std::optional<std::uint64_t> seed;
  // Goes on with an offline match that was cut short, as a page that is loaded again should.
  bool resume = false;
  // For tests: it logs where the widgets are and how a match stands.
  bool trace = false;

  // From GAME[:MODE]. Throws BadInput.
  void set_play(std::string_view text);
};

}  // namespace orbcade::client
