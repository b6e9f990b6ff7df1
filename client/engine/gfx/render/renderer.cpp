#include "client/engine/gfx/render/renderer.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstddef>
#include <map>

#include "client/engine/gfx/atlas.hpp"
#include "client/engine/gfx/render/gl.hpp"

namespace orbcade::gfx {
namespace {

constexpr std::string_view vertex_glsl = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 local_and_texel;
layout(location = 2) in vec4 shape;
layout(location = 3) in vec2 edge;
layout(location = 4) in vec4 colour;
uniform vec2 screen_size;
out vec2 local, uv, b;
out vec4 a, tint;
void main() {
  gl_Position = vec4(position / screen_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
  local = local_and_texel.xy;
  uv = local_and_texel.zw;
  a = shape;
  b = edge;
  tint = colour;
})";

constexpr std::string_view fragment_glsl = R"(
in vec2 local, uv, b;
in vec4 a, tint;
out vec4 shaded;
uniform sampler2D sheet;
uniform vec2 texel_size;
vec4 atlas(vec2 texel) { return texture(sheet, texel * texel_size); }
vec4 shade();
void main() { shaded = shade(); }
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

constexpr std::array<std::uint32_t, 6> corners_of_triangles{0, 1, 3, 1, 2, 3};

void scissor(const Rect& clip, Vec2 size) {
  const auto whole = [](float value) { return static_cast<GLint>(std::lrint(value)); };
  glScissor(whole(clip.x), whole(size.y) - whole(clip.bottom()),
            whole(clip.right()) - whole(clip.x), whole(clip.bottom()) - whole(clip.y));
}

// OpenGL takes an offset into a buffer as a pointer.
const void* buffer_offset(std::size_t bytes) {
  return std::bit_cast<const void*>(bytes);
}

// Returns what the driver complains of.
std::string attach_shader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  std::array<char, 1024> complaint{};
  glGetShaderInfoLog(shader, complaint.size(), nullptr, complaint.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return complaint.data();
}

GLuint link_program(Dialect dialect, const Shader& shader) {
  const std::string_view version = dialect == Dialect::desktop
                                       ? "#version 330 core\n"
                                       : "#version 300 es\nprecision highp float;\n";
  const GLuint program = glCreateProgram();
  const std::string complaints =
      attach_shader(program, GL_VERTEX_SHADER, fmt::format("{}{}", version, vertex_glsl)) +
      attach_shader(program, GL_FRAGMENT_SHADER,
                    fmt::format("{}{}{}", version, fragment_glsl, shader.source));
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    glDeleteProgram(program);
    throw std::runtime_error("the graphics driver cannot compile a shader: " + complaints);
  }
  return program;
}

void describe_vertices() {
  const auto attribute = [](GLuint location, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                          sizeof(Vertex), buffer_offset(offset));
  };
  attribute(0, 2, GL_FLOAT, offsetof(Vertex, position));
  attribute(1, 4, GL_FLOAT, offsetof(Vertex, local));
  attribute(2, 4, GL_FLOAT, offsetof(Vertex, shape));
  attribute(3, 2, GL_FLOAT, offsetof(Vertex, edge));
  attribute(4, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
}

}  // namespace

struct Renderer::Gl {
  struct Program {
    GLuint id = 0;
    GLint screen_size = 0;
    GLint texel_size = 0;
    // As it was last told them.
    Vec2 screen;
    int texture_height = 0;
  };

  Dialect dialect{};
  GLuint texture = 0;
  int texture_height = 0;
  GLuint layout = 0;
  GLuint vertices = 0;
  GLuint indices = 0;
  std::size_t indexed_quads = 0;
  std::map<const Shader*, Program> programs;

  void use(const Shader& shader, Vec2 size) {
    if (!programs.contains(&shader)) {
      const GLuint id = link_program(dialect, shader);
      programs[&shader] = {id, glGetUniformLocation(id, "screen_size"),
                           glGetUniformLocation(id, "texel_size")};
    }
    Program& program = programs[&shader];
    glUseProgram(program.id);
    if (program.screen != size || program.texture_height != texture_height) {
      program.screen = size;
      program.texture_height = texture_height;
      glUniform2f(program.screen_size, size.x, size.y);
      glUniform2f(program.texel_size, 1.0F / Atlas::width, 1 / static_cast<float>(texture_height));
    }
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
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    if (rows.end > rows.first) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, Atlas::width, rows.end - rows.first, GL_RGBA,
                      GL_UNSIGNED_BYTE, atlas.row(rows.first));
    }
  }

  void upload(std::span<const Quad> quads) {
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads.size_bytes()), quads.data(),
                 GL_STREAM_DRAW);
    if (indexed_quads >= quads.size()) {
      return;
    }
    indexed_quads = std::bit_ceil(quads.size());
    std::vector<std::uint32_t> order;
    for (std::uint32_t quad = 0; quad < indexed_quads; ++quad) {
      for (const std::uint32_t corner : corners_of_triangles) {
        order.push_back(4 * quad + corner);
      }
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(order).size_bytes()),
                 order.data(), GL_STATIC_DRAW);
  }
};

Renderer::Renderer(Dialect dialect) : gl_(std::make_unique<Gl>()) {
  gl_->dialect = dialect;
  glGenTextures(1, &gl_->texture);
  glGenVertexArrays(1, &gl_->layout);
  glGenBuffers(1, &gl_->vertices);
  glGenBuffers(1, &gl_->indices);
  glBindVertexArray(gl_->layout);
  glBindBuffer(GL_ARRAY_BUFFER, gl_->vertices);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl_->indices);
  describe_vertices();
}

Renderer::~Renderer() {
  for (const auto& [shader, program] : gl_->programs) {
    glDeleteProgram(program.id);
  }
  glDeleteBuffers(1, &gl_->vertices);
  glDeleteBuffers(1, &gl_->indices);
  glDeleteVertexArrays(1, &gl_->layout);
  glDeleteTextures(1, &gl_->texture);
}

void Renderer::render(Canvas& canvas) {
  const DrawList& list = canvas.list();
  gl_->upload(canvas.atlas());
  gl_->upload(
      std::span(list.quads)
          .first(list.runs.empty() ? 0 : list.runs.back().first_quad + list.runs.back().quads));
  glViewport(0, 0, static_cast<GLsizei>(list.size.x), static_cast<GLsizei>(list.size.y));
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  // Each call is dear in a browser, so only what has changed is set.
  for (const Run* before = nullptr; const Run& run : list.runs) {
    if (before == nullptr || run.clip != before->clip) {
      scissor(run.clip, list.size);
    }
    if (before == nullptr || run.shader != before->shader) {
      gl_->use(run.shader != nullptr ? *run.shader : standard_shader, list.size);
    }
    before = &run;
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(run.quads * corners_of_triangles.size()),
                   GL_UNSIGNED_INT, buffer_offset(run.first_quad * sizeof corners_of_triangles));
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

}  // namespace orbcade::gfx
