// The OpenGL context that the renderer needs, in SFML's terms.
#pragma once

#include <fmt/core.h>

#include <SFML/Window/ContextSettings.hpp>
#include <stdexcept>
#include <utility>

namespace orbcade::gfx {

inline sf::ContextSettings wanted_context() {
  return sf::ContextSettings(0, 0, 0, 3, 3, sf::ContextSettings::Core);
}

// SFML settles for an older one without failing.
inline void check_context(const sf::ContextSettings& given) {
  if (std::pair(given.majorVersion, given.minorVersion) < std::pair(3U, 3U)) {
    throw std::runtime_error(
        fmt::format("Orbcade needs OpenGL 3.3, and the graphics driver has {}.{}. With Mesa, "
                    "LIBGL_ALWAYS_SOFTWARE=1 draws without the graphics card.",
                    given.majorVersion, given.minorVersion));
  }
}

}  // namespace orbcade::gfx
