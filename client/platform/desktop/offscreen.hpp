// Drawing with no window, and saving the picture.
#pragma once

#include <filesystem>

#include "client/engine/gfx/render/renderer.hpp"

namespace orbcade::gfx {

// As a PNG. Throws FileError.
void save_picture(const Picture& picture, const std::filesystem::path& file);

class Offscreen {
 public:
  // Throws BadInput if there is no display.
  Offscreen(int width, int height, Dialect dialect = Dialect::desktop);
  ~Offscreen();

  // Starts a frame, and returns the same canvas each time.
  Canvas& begin();
  Picture finish();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::gfx
