#include "client/platform/desktop/offscreen.hpp"

#include <fmt/core.h>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Window/Context.hpp>

#include "client/engine/gfx/render/gl.hpp"
#include "client/platform/desktop/context_settings.hpp"
#include "client/platform/desktop/shaped_text.hpp"
#include "client/platform/desktop/system.hpp"
#include "common/core/error.hpp"

namespace orbcade::gfx {

void save_picture(const Picture& picture, const std::filesystem::path& file) {
  sf::Image image;
  image.create(static_cast<unsigned>(picture.width), static_cast<unsigned>(picture.height),
               picture.pixels.data());
  if (!image.saveToFile(file.string())) {
    throw BadInput(fmt::format("cannot write the picture {}", file.string()));
  }
}

struct Offscreen::Parts {
  sf::Context context{wanted_context(), 1, 1};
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
  check_context(parts_->context.getSettings());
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
  parts_->context.setActive(true);
  glDeleteFramebuffers(1, &parts_->target);
  glDeleteRenderbuffers(1, &parts_->pixels);
}

Canvas& Offscreen::begin() {
  parts_->canvas.begin(parts_->size);
  return parts_->canvas;
}

Picture Offscreen::finish() {
  parts_->context.setActive(true);
  parts_->renderer->render(parts_->canvas);
  return parts_->renderer->read(parts_->size);
}

}  // namespace orbcade::gfx
