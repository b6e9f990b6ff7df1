// Reads the links of the chain simulators that players share: Puyo Nexus, ishikawapuyo and pndsng.
// docs/blobs.md describes their forms. No site is contacted.
#pragma once

#include "client/games/blobs/training/position.hpp"

namespace orbcade::client::blobs {

// The link, one of those or our own, may stand in a sentence. Throws BadInput, saying why not.
Position read_link(std::string_view pasted);

}  // namespace orbcade::client::blobs
