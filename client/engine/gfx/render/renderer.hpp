// Shows a Canvas through OpenGL.
#pragma once

#include <memory>
#include <vector>

#include "client/engine/gfx/canvas.hpp"

namespace orbcade::gfx {

// RGBA, top row first.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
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

}  // namespace orbcade::gfx
