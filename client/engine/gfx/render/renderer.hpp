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

// Of the shaders: GLSL 3.30, or GLSL ES 3.00.
enum class Dialect : bool { desktop, web };

// Needs an active OpenGL 3.3 or WebGL 2 context for all of its life, and serves one Canvas.
class Renderer {
 public:
  explicit Renderer(Dialect dialect = Dialect::desktop);
  ~Renderer();

  // Throws std::runtime_error if a shader does not compile.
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
