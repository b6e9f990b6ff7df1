// A page cannot read the system's font files, so the browser draws what Inter lacks.
#pragma once

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::client {

gfx::DrawnCharacter draw_in_browser(char32_t character, int pixels);

}  // namespace orbcade::client
