// Offline matches that were left, or cut short, and can be continued: the latest of each mode, and
// of each journey.
#pragma once

#include "client/games/shell.hpp"

namespace orbcade::client {

class Connections;

// In place of a mode's name.
inline constexpr std::string_view journey_mode = "journey";

// Its memento's value is 1 if the match is the player's own, and 0 if it was taken over.
std::string unfinished_key(std::string_view game, std::string_view mode);
// Empty if there is none.
std::string latest_unfinished(const Progress& progress);

// Starts the match again where it stopped, or forgets it and says that its replay has gone.
void continue_match(Shell& shell, Connections& connections, const std::string& key);
// Nothing if there is no replay of it. Throws std::runtime_error.
std::optional<MatchRequest> request_to_continue(Shell& shell, Connections& connections,
                                                const Memento& left);

}  // namespace orbcade::client
