// The replay studio: the library and the viewer.
#pragma once

#include <filesystem>
#include <memory>

#include "client/games/shell.hpp"

namespace orbcade::client::studio {

// The replays in the profile. `player` is the id (Player::id) that "Won" and "Lost" speak of.
std::unique_ptr<Screen> library(Shell& shell, std::string player = {});

enum class Opening : bool { watch, review };

// Throws BadInput or FileError.
std::unique_ptr<Screen> viewer(Shell& shell, const std::filesystem::path& file,
                               Opening opening = Opening::watch, Tick tick = {});

}  // namespace orbcade::client::studio
