// `orbcade-cli sim blobs`: resolves one board.
#pragma once

#include "common/sim/game.hpp"

namespace orbcade::blobs {

std::unique_ptr<SimQuestion> parse_question(const nlohmann::ordered_json& line);

}  // namespace orbcade::blobs
