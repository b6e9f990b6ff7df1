// What drawing needs from the operating system.
#pragma once

#include <string>

namespace orbcade::gfx {

// The file of an installed font that has this character; empty if none is known.
std::string system_font_with(char32_t character);

}  // namespace orbcade::gfx
