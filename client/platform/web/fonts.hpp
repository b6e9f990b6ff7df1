// A page cannot read the system's font files, so the browser draws what Inter lacks.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::client {

gfx::DrawnText draw_in_browser(std::string_view text, int pixels);

}  // namespace orbcade::client
