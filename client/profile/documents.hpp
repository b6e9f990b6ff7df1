// The profile's three TOML documents, to and from text.
#pragma once

#include "client/games/progress.hpp"
#include "client/profile/settings.hpp"

namespace orbcade::client {

std::string to_toml(const Settings& settings);
std::string to_toml(const Progress& progress);
std::string to_toml(const KnownServers& servers);

// Each throws BadInput, naming the line, for text that is not TOML. A value of the wrong kind or
// out of range keeps its default, and a sentence about it is added to `complaints`.
using Complaints = std::vector<std::string>;
void from_toml(std::string_view text, Settings& settings, Complaints& complaints);
void from_toml(std::string_view text, Progress& progress, Complaints& complaints);
void from_toml(std::string_view text, KnownServers& servers, Complaints& complaints);

}  // namespace orbcade::client
