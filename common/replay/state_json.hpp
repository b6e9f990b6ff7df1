// A world's fields as JSON, and which of them differ between two worlds.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "common/sim/world.hpp"

namespace orbcade::replay {

// The game's own fields, with "tick", "hash" and "standing".
nlohmann::ordered_json state_json(const World& world);

// Paths such as "seats[1].board". A list of plain values counts as one field.
std::vector<std::string> differing_fields(const World& first, const World& second);

}  // namespace orbcade::replay
