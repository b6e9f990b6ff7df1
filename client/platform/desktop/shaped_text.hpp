// Text in the system's fonts, shaped and ordered by Raqm.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::client {

// For the one thread that draws.
gfx::FontFinder system_fonts();

}  // namespace orbcade::client
