// The sets of blobs that the player can choose from. All keep the colours, and melt together alike.
#pragma once

#include "client/games/blobs/art/look.hpp"
#include "client/games/career/career.hpp"

namespace orbcade::client::blobs {

BlobSet blob_set_of(const Progress& progress);
Wardrobe blob_sets();

}  // namespace orbcade::client::blobs
