// Plays a board's chain to its end at once. A match plays the same links, spread over time.
#pragma once

#include "common/games/blobs/rules/chains/cpu.hpp"
#include "common/games/blobs/rules/chains/links.hpp"

namespace orbcade::blobs {

Chain resolve(Field& field);

// `path` is the portable one or best_code_path().
Chain resolve(Field& field, CodePath path);

}  // namespace orbcade::blobs
