// The profile's three TOML documents, to and from text.
#pragma once

#include "client/games/progress.hpp"
#include "client/profile/settings.hpp"

namespace orbcade::client {

// Each document states this as `format`; one that does not is of format 1. A later release may add
// keys and values without raising it, since revise_toml() keeps those that it does not know.
inline constexpr int profile_format = 1;

// Throws as from_toml() does.
bool is_of_later_format(std::string_view text);

// `text` with the changes from `before` to `after`, and with whatever of `after` it lacks. All else
// stays, but for comments and layout. Throws as from_toml() does.
template <class Document>
std::string revise_toml(std::string_view text, const Document& before, const Document& after);

// Each throws BadInput, naming the line, for text that is not TOML. A value of the wrong kind or
// out of range keeps its default, and a sentence about it is added to `complaints`.
using Complaints = std::vector<std::string>;
void from_toml(std::string_view text, Settings& settings, Complaints& complaints);
void from_toml(std::string_view text, Progress& progress, Complaints& complaints);
void from_toml(std::string_view text, KnownServers& servers, Complaints& complaints);

}  // namespace orbcade::client
