// The menu over a match.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client {

struct MatchMenu {
  enum class Choice : std::uint8_t {
    none,
    resume,
    help,
    settings,
    no_spectators,
    resign,
    restart,
    leave
  };

  std::string title;  // of the game and mode
  bool pauses = false;
  bool playing = false;
  bool alone = false;
  bool can_restart = false;
  bool can_send_watchers_away = false;

  Choice show(Shell& shell) const;
};

}  // namespace orbcade::client
