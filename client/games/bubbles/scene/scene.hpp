// The bubble shooter's match screen, for every mode and any number of seats.
#pragma once

#include <memory>

#include "client/games/scene.hpp"

namespace orbcade::client::bubbles {

std::unique_ptr<Scene> make_scene(const session::MatchInfo& info);

}  // namespace orbcade::client::bubbles
