// `orbcade-cli sim bubbles`: attaches one bubble to a board, with the code that matches run.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::bubbles {

std::unique_ptr<SimQuestion> parse_question(const nlohmann::ordered_json& line);

}  // namespace orbcade::bubbles
