#include "client/engine/gfx/render/renderer.hpp"

#include <fmt/core.h>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/OpenGL.hpp>
#include <SFML/Window/Context.hpp>
#include <bit>
#include <cstdlib>
#include <map>

#include "client/engine/gfx/atlas.hpp"
#include "client/engine/gfx/render/tessellate.hpp"
#include "common/core/error.hpp"

namespace orbcade::gfx {
namespace {

constexpr std::string_view shared_glsl = R"(#version 120
varying vec2 local;
varying vec2 uv;
varying vec4 a;
varying vec2 b;
varying vec4 tint;
)";

// A Vertex arrives through the built-in attributes, which need nothing newer than OpenGL 1.3.
constexpr std::string_view vertex_glsl = R"(
void main() {
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
  local = gl_MultiTexCoord0.xy;
  uv = gl_MultiTexCoord0.zw;
  a = gl_MultiTexCoord1;
  b = gl_MultiTexCoord2.xy;
  tint = gl_Color;
})";

constexpr std::string_view fragment_glsl = R"(
uniform sampler2D sheet;
uniform vec2 texel_size;
vec4 atlas(vec2 texel) { return texture2D(sheet, texel * texel_size); }
vec4 shade();
void main() { gl_FragColor = shade(); }
#line 1
)";

// No branches: a software rasteriser would run them all.
constexpr Shader standard_shader{R"(
vec4 shade() {
  vec2 q = abs(local) - a.xy + a.z;
  float d = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - a.z;
  float cover = clamp(0.5 - max(d, -d - a.w) * b.x, 0.0, 1.0);
  return atlas(uv) * tint * (cover * cover * (3.0 - 2.0 * cover));
})"};

constexpr GLenum first_texture_unit = 0x84C0;
constexpr GLint clamp_to_edge = 0x812F;

void scissor(const Rect& clip, Vec2 size) {
  const auto whole = [](float value) { return static_cast<GLint>(std::lrint(value)); };
  glScissor(whole(clip.x), whole(size.y) - whole(clip.bottom()),
            whole(clip.right()) - whole(clip.x), whole(clip.bottom()) - whole(clip.y));
}

}  // namespace

struct Renderer::Gl {
  bool shaders = false;
  void(APIENTRY* choose_unit)(GLenum) = nullptr;
  GLuint texture = 0;
  int texture_height = 0;
  std::map<const Shader*, std::unique_ptr<sf::Shader>> programs;
  std::vector<FlatVertex> triangles;

  // Null if it does not compile; SFML has then printed the driver's message.
  sf::Shader* program(const Shader& shader) {
    const auto [entry, is_new] = programs.try_emplace(&shader);
    if (is_new) {
      auto made = std::make_unique<sf::Shader>();
      if (made->loadFromMemory(fmt::format("{}{}", shared_glsl, vertex_glsl),
                               fmt::format("{}{}{}", shared_glsl, fragment_glsl, shader.source))) {
        entry->second = std::move(made);
      }
    }
    return entry->second.get();
  }

  void upload(Atlas& atlas) {
    Atlas::Rows rows = atlas.take_changes();
    glBindTexture(GL_TEXTURE_2D, texture);
    if (texture_height < atlas.height()) {
      texture_height = static_cast<int>(std::bit_ceil(static_cast<unsigned>(atlas.height())));
      rows = {0, atlas.height()};
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, Atlas::width, texture_height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, clamp_to_edge);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, clamp_to_edge);
    }
    if (rows.end > rows.first) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, Atlas::width, rows.end - rows.first, GL_RGBA,
                      GL_UNSIGNED_BYTE, atlas.row(rows.first));
    }
  }

  Vec2 texel_size() const { return {1.0F / Atlas::width, 1 / static_cast<float>(texture_height)}; }

  void coordinates(GLenum unit, GLint count, const void* first) const {
    choose_unit(first_texture_unit + unit);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glTexCoordPointer(count, GL_FLOAT, sizeof(Vertex), first);
  }

  void draw_shaded(const DrawList& list, const Run& run) {
    const Shader& source = run.shader != nullptr ? *run.shader : standard_shader;
    sf::Shader* shader = program(source);
    if (shader == nullptr) {
      throw std::runtime_error("the graphics driver cannot compile one of the game's shaders");
    }
    // SFML complains of a uniform that the shader does not use.
    if (source.source.find("atlas(") != std::string_view::npos) {
      shader->setUniform("texel_size", sf::Vector2f(texel_size().x, texel_size().y));
    }
    sf::Shader::bind(shader);
    const Vertex& first = list.quads[run.first_quad][0];
    glVertexPointer(2, GL_FLOAT, sizeof(Vertex), &first.position);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(Vertex), &first.colour);
    coordinates(2, 2, &first.edge);
    coordinates(1, 4, &first.shape);
    coordinates(0, 4, &first.local);
    glDrawArrays(GL_QUADS, 0, static_cast<GLsizei>(run.quads * 4));
  }

  void draw_flat(const DrawList& list, const Run& run) {
    triangles.clear();
    for (const Quad& quad : std::span(list.quads).subspan(run.first_quad, run.quads)) {
      tessellate(quad, triangles);
    }
    glEnable(GL_TEXTURE_2D);
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glScalef(texel_size().x, texel_size().y, 1);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof(FlatVertex), &triangles[0].position);
    glTexCoordPointer(2, GL_FLOAT, sizeof(FlatVertex), &triangles[0].texel);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(FlatVertex), &triangles[0].colour);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles.size()));
  }
};

Renderer::Renderer() : gl_(std::make_unique<Gl>()) {
  gl_->choose_unit = reinterpret_cast<decltype(gl_->choose_unit)>(
      sf::Context::getFunction("glClientActiveTexture"));
  gl_->shaders = std::getenv("ORBCADE_NO_SHADERS") == nullptr && gl_->choose_unit != nullptr &&
                 sf::Shader::isAvailable() && gl_->program(standard_shader) != nullptr;
  glGenTextures(1, &gl_->texture);
}

Renderer::~Renderer() {
  glDeleteTextures(1, &gl_->texture);
}

bool Renderer::has_shaders() const {
  return gl_->shaders;
}

void Renderer::render(Canvas& canvas) {
  const DrawList& list = canvas.list();
  gl_->upload(canvas.atlas());
  glViewport(0, 0, static_cast<GLsizei>(list.size.x), static_cast<GLsizei>(list.size.y));
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(0, list.size.x, list.size.y, 0, -1, 1);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  for (const Run& run : list.runs) {
    scissor(run.clip, list.size);
    if (gl_->shaders) {
      gl_->draw_shaded(list, run);
    } else {
      gl_->draw_flat(list, run);
    }
  }
  glDisable(GL_SCISSOR_TEST);
}

Picture Renderer::read(Vec2 size) const {
  Picture picture{static_cast<int>(size.x), static_cast<int>(size.y), {}};
  const std::ptrdiff_t stride = picture.width * 4;
  picture.pixels.resize(static_cast<std::size_t>(stride * picture.height));
  glReadPixels(0, 0, picture.width, picture.height, GL_RGBA, GL_UNSIGNED_BYTE,
               picture.pixels.data());
  for (int y = 0; y < picture.height / 2; ++y) {
    const auto row = picture.pixels.begin() + y * stride;
    std::swap_ranges(row, row + stride, picture.pixels.end() - (y + 1) * stride);
  }
  return picture;
}

void Picture::save(const std::filesystem::path& file) const {
  sf::Image image;
  image.create(static_cast<unsigned>(width), static_cast<unsigned>(height), pixels.data());
  if (!image.saveToFile(file.string())) {
    throw BadInput(fmt::format("cannot write the picture {}", file.string()));
  }
}

struct Offscreen::Parts {
  sf::RenderTexture target;
  std::unique_ptr<Renderer> renderer;
  std::unique_ptr<Canvas> canvas;
};

Offscreen::Offscreen(int width, int height) {
  if (!display_available()) {
    throw BadInput("drawing needs a display and there is none; try again under `xvfb-run -a`");
  }
  parts_ = std::make_unique<Parts>();
  if (!parts_->target.create(static_cast<unsigned>(width), static_cast<unsigned>(height)) ||
      !parts_->target.setActive()) {
    throw BadInput(fmt::format("the graphics driver cannot make a {}x{} picture", width, height));
  }
  parts_->renderer = std::make_unique<Renderer>();
  parts_->canvas = std::make_unique<Canvas>(parts_->renderer->has_shaders());
}

Offscreen::~Offscreen() {
  parts_->target.setActive();
}

Canvas& Offscreen::begin() {
  parts_->canvas->begin({parts_->target.getSize().x, parts_->target.getSize().y});
  return *parts_->canvas;
}

Picture Offscreen::finish() {
  parts_->target.setActive();
  parts_->renderer->render(*parts_->canvas);
  return parts_->renderer->read(parts_->canvas->list().size);
}

}  // namespace orbcade::gfx
