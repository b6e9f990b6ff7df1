// Remembers which offline match is being played, so that a page that is loaded again goes on with
// it.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client {

class Connections;

class Bookmark {
 public:
  explicit Bookmark(const std::filesystem::path& profile) : profile_(profile) {}

  // Call it after each frame.
  void follow(const Connections& connections);
  // The match that was being played when the game last ran. Throws std::runtime_error.
  std::optional<MatchRequest> take(Shell& shell, Connections& connections);

 private:
  std::filesystem::path profile_;
  std::string match_;
};

}  // namespace orbcade::client
