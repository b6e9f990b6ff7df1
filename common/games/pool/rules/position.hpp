// A table as one word, for a link or a practice session's level: the table's feet, then each ball
// and its place in hundredths of a millimetre, then "z". So "9b0x63500y63500b1x190500y63500z".
#pragma once

#include <string>
#include <string_view>

#include "common/games/pool/rules/physics/table.hpp"

namespace orbcade::pool {

// A cue ball that is missing is put near the head spot.
std::string position_text(Table table);
// Throws BadInput, with the cause.
Table parse_position(std::string_view text);

}  // namespace orbcade::pool
