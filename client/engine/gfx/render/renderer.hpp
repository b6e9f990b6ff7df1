// Shows a Canvas through OpenGL: in a window, or off screen for pictures and clips.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::gfx {

// RGBA, top row first.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;

  // The extension chooses the format. Throws BadInput.
  void save(const std::filesystem::path& file) const;
};

// Needs an active OpenGL context for all of its life, and serves one Canvas.
class Renderer {
 public:
  // Works without shaders if the driver has none, or if ORBCADE_NO_SHADERS is set.
  Renderer();
  ~Renderer();

  bool has_shaders() const;
  void render(Canvas& canvas);
  // What was last rendered.
  Picture read(Vec2 size) const;

 private:
  struct Gl;
  std::unique_ptr<Gl> gl_;
};

// Check this first: with no display, SFML aborts the program.
bool display_available();

class Offscreen {
 public:
  // Throws BadInput if there is no display.
  Offscreen(int width, int height);
  ~Offscreen();

  // Starts a frame, and returns the same canvas each time.
  Canvas& begin();
  Picture finish();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace orbcade::gfx
