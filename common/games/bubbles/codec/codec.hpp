// A state to and from the View of proto/orbcade/v1/bubbles.proto.
#pragma once

#include <string>
#include <string_view>

#include "common/games/bubbles/rules/state.hpp"

namespace orbcade::bubbles {

void encode(const State& state, std::string& view);
// Throws BadInput for what a State cannot hold; broken() judges the rest.
void decode(std::string_view view, State& state);

}  // namespace orbcade::bubbles
