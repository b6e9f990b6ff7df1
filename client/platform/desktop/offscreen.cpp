#include "client/platform/desktop/offscreen.hpp"

#include <fmt/core.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include "client/engine/gfx/render/gl.hpp"
#include "client/platform/desktop/shaped_text.hpp"
#include "client/platform/desktop/system.hpp"
#include "client/platform/desktop/window/sfml.hpp"
#include "common/core/error.hpp"
#include "common/os/files.hpp"

namespace orbcade::gfx {

void save_picture(const Picture& picture, const std::filesystem::path& file) {
  std::string bytes;
  const auto append = [](void* to, void* piece, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(piece), size);
  };
  if (stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 4,
                             picture.pixels.data(), 0) == 0) {
    throw FileError("there is not the memory to write " + file.string());
  }
  write_file_atomically(file, bytes);
}

struct Offscreen::Parts {
  client::sfml::HiddenContext context;
  Vec2 size;
  GLuint target = 0;
  GLuint pixels = 0;
  std::optional<Renderer> renderer;
  Canvas canvas{run_at_once, client::system_fonts()};
};

Offscreen::Offscreen(int width, int height, Dialect dialect) {
  if (!client::os::has_display()) {
    throw BadInput("drawing needs a display and there is none; try again under `xvfb-run -a`");
  }
  parts_ = std::make_unique<Parts>();
  parts_->size = {width, height};
  glGenRenderbuffers(1, &parts_->pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, parts_->pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &parts_->target);
  glBindFramebuffer(GL_FRAMEBUFFER, parts_->target);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, parts_->pixels);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw BadInput(fmt::format("the graphics driver cannot make a {}x{} picture", width, height));
  }
  parts_->renderer.emplace(dialect);
}

Offscreen::~Offscreen() {
  parts_->context.activate();
  glDeleteFramebuffers(1, &parts_->target);
  glDeleteRenderbuffers(1, &parts_->pixels);
}

Canvas& Offscreen::begin() {
  parts_->canvas.begin(parts_->size);
  return parts_->canvas;
}

Picture Offscreen::finish() {
  parts_->context.activate();
  parts_->renderer->render(parts_->canvas);
  return parts_->renderer->read(parts_->size);
}

}  // namespace orbcade::gfx
