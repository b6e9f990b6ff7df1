// The replay studio: the library, the viewer, and `orbcade render`.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "client/games/shell.hpp"

namespace orbcade::client::studio {

// The replays in the profile. `player` is the id (Player::id) that "Won" and "Lost" speak of.
std::unique_ptr<Screen> library(Shell& shell, std::string player = {});

enum class Opening : bool { watch, review };

// Throws BadInput or FileError.
std::unique_ptr<Screen> viewer(Shell& shell, const std::filesystem::path& file,
                               Opening opening = Opening::watch);

struct RenderOrder {
  std::filesystem::path file;
  std::filesystem::path out;  // its extension chooses: .png, .mp4 or .gif
  std::optional<int> tick;    // of a picture; by default the last
  std::optional<int> from;    // of a clip; by default the whole match
  std::optional<int> to;
  int width = 1280;
  int height = 720;
};

// Shows progress on a terminal. Throws BadInput or FileError, and then leaves `out` as it was.
void render(const RenderOrder& order);

}  // namespace orbcade::client::studio
