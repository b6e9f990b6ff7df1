#include "client/platform/web/fonts.hpp"

#include <emscripten/val.h>

namespace orbcade::client {

gfx::DrawnCharacter draw_in_browser(char32_t character, int pixels) {
  const emscripten::val drawn =
      emscripten::val::module_property("drawCharacter")(static_cast<int>(character), pixels);
  return {drawn["advance"].as<float>(),
          {drawn["left"].as<int>(), drawn["top"].as<int>()},
          drawn["columns"].as<int>(),
          drawn["coverage"].as<std::string>()};
}

}  // namespace orbcade::client
