// Ripple's two scenes.
#pragma once

#include <memory>

#include "client/games/scene.hpp"

namespace orbcade::client::ripple {

// For `versus` and `levels`.
std::unique_ptr<Scene> make_round_scene();
std::unique_ptr<Scene> make_sandbox_scene();

}  // namespace orbcade::client::ripple
