// The match screen: it lays out the boards, flies attacks between them, and sends key presses.
#pragma once

#include "client/games/scene.hpp"

namespace orbcade::client::blobs {

std::unique_ptr<Scene> make_scene(const session::MatchInfo& info);

}  // namespace orbcade::client::blobs
