#include "client/platform/web/fonts.hpp"

#include <emscripten/val.h>

#include <cstring>

namespace orbcade::client {

gfx::DrawnText draw_in_browser(std::string_view text, int pixels) {
  const emscripten::val drawn =
      emscripten::val::module_property("drawText")(std::string(text), pixels);
  const auto bytes = drawn["bytes"].as<std::string>();
  std::vector<std::uint32_t> colours(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(colours.data(), bytes.data(), bytes.size());
  return {drawn["advance"].as<float>(),
          {drawn["left"].as<int>(), drawn["top"].as<int>()},
          drawn["columns"].as<int>(),
          std::move(colours)};
}

}  // namespace orbcade::client
