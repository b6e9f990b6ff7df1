#include "client/engine/gfx/canvas.hpp"

#include "client/engine/gfx/atlas.hpp"
#include "client/engine/gfx/paint.hpp"
#include "client/engine/gfx/sprite_painter.hpp"
#include "client/engine/text/typeface.hpp"
#include "common/core/fields.hpp"

namespace orbcade::gfx {
namespace {

constexpr int max_sprite_side = 1024;
constexpr float least_hole_pixels = 24;
// Clockwise from the top left.
constexpr std::array<Vec2, 4> unit_corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

Vec2 axis_at(float angle) {
  return angle == 0 ? Vec2{1, 0} : heading(angle);
}

Vec2 turned(Vec2 point, Vec2 axis) {
  return {point.x * axis.x - point.y * axis.y, point.x * axis.y + point.y * axis.x};
}

std::uint64_t sprite_key(std::string_view name, int variant, int columns, int rows) {
  return hash_of(std::hash<std::string_view>{}(name), variant, columns, rows, 0);
}

Vertex plain_vertex(Vec2 position, Vec2 texel, std::uint32_t colour) {
  return {position, {}, texel, {boundless, boundless, 0, 2 * boundless}, {1, 0}, colour};
}

}  // namespace

// In the current coordinates.
struct Canvas::Shape {
  Vec2 centre;
  Vec2 half;
  float radius = 0;
  float stroke = boundless;
  float blur = 0;
  Vec2 axis{1, 0};
  float squash = 1;  // makes an ellipse of a circle
};

Canvas::Canvas(Jobs jobs, FontFinder find_font)
    : atlas_(std::make_unique<Atlas>()),
      typeface_(std::make_unique<Typeface>(find_font)),
      painter_(std::make_unique<SpritePainter>(std::move(jobs))) {
  // A burst of particles then copies nothing; the pages cost nothing until they are used.
  list_.quads.reserve(1 << 16);
}

Canvas::~Canvas() = default;

void Canvas::begin(Vec2 size) {
  atlas_->begin_frame();
  painter_->deliver(*atlas_);
  state_ = {{}, {0, 0, size.x, size.y}, 1};
  list_.size = size;
  list_.runs.clear();
  quads_used_ = 0;
}

Canvas::Scope Canvas::transformed(const Transform& inner) {
  const Transform& outer = state_.transform;
  return {*this,
          {{outer.scale * inner.scale, outer.to_outer(inner.offset)}, state_.clip, state_.opacity}};
}

Canvas::Scope Canvas::in_pixels() {
  return {*this, {{}, state_.clip, state_.opacity}};
}

Canvas::Scope Canvas::clipped(const Rect& area) {
  return {*this,
          {state_.transform, state_.clip.overlap(state_.transform.to_outer(area)), state_.opacity}};
}

Canvas::Scope Canvas::faded(float opacity) {
  return {*this, {state_.transform, state_.clip, state_.opacity * opacity}};
}

void Canvas::quarter_turned(Vec2 pivot, const std::function<void()>& draw) {
  const std::size_t first = quads_used_;
  draw();
  const Vec2 centre = state_.transform.to_outer(pivot);
  for (Quad& quad : std::span(list_.quads).subspan(first, quads_used_ - first)) {
    for (Vertex& vertex : quad) {
      vertex.position = centre + turned(vertex.position - centre, {0, -1});
    }
  }
}

std::uint32_t Canvas::pack(const Colour& colour) const {
  return premultiply(colour, state_.opacity);
}

bool Canvas::is_painting() const {
  return painter_->busy();
}

Quad& Canvas::add_quad(const Shader* shader) {
  const Run* last = list_.runs.empty() ? nullptr : &list_.runs.back();
  if (last == nullptr || last->shader != shader || last->clip != state_.clip) {
    list_.runs.push_back({shader, state_.clip, quads_used_, 0});
  }
  if (quads_used_ == list_.quads.size()) {
    list_.quads.resize(quads_used_ + quads_used_ / 2 + 1024);
  }
  ++list_.runs.back().quads;
  return list_.quads[quads_used_++];
}

void Canvas::add_shape(const Shape& shape, const Fill& fill) {
  const float scale = state_.transform.scale;
  const Vec2 half = shape.half * scale;
  if (!(half.x > 0 && half.y > 0)) {
    return;
  }
  // The shader's smooth step is as crisp as a one-pixel ramp when it is 1.4 pixels wide.
  const float blur = std::max(shape.blur * scale, 1.4F / std::min(shape.squash, 1.0F));
  const Vec2 centre = state_.transform.to_outer(shape.centre);
  const Vec2 reach = half + Vec2{blur, blur} * 0.5F;
  const Vec2 along = shape.axis * reach.x;
  const Vec2 across = Vec2{-shape.axis.y, shape.axis.x} * (reach.y * shape.squash);
  const std::array<float, 4> form{half.x, half.y,
                                  std::min(shape.radius * scale, std::min(half.x, half.y)),
                                  shape.stroke * scale};
  const std::array<float, 2> edge{1 / blur, 0};
  const std::uint32_t first = pack(fill.from);
  const std::uint32_t last = fill.from == fill.to ? first : pack(fill.to);
  constexpr Vec2 texel = Atlas::white_texel;
  Quad& quad = add_quad(nullptr);
  quad[0] = {centre - along - across, -reach, texel, form, edge, first};
  quad[1] = {centre + along - across,     {reach.x, -reach.y}, texel, form, edge,
             fill.sideways ? last : first};
  quad[2] = {centre + along + across, reach, texel, form, edge, last};
  quad[3] = {centre - along + across,     {-reach.x, reach.y}, texel, form, edge,
             fill.sideways ? first : last};
}

// For an upright shape: four strips about the hole, in place of one quad.
void Canvas::add_hollow_shape(const Shape& shape, const Fill& fill, const Rect& hole) {
  const std::size_t before = quads_used_;
  add_shape(shape, fill);
  const Rect gap = state_.transform.to_outer(hole);
  if (quads_used_ == before || gap.w < least_hole_pixels || gap.h < least_hole_pixels) {
    return;
  }
  const Quad whole = list_.quads[before];
  const Vec2 first = whole[0].position;
  const Rect outer{first.x, first.y, whole[2].position.x - first.x, whole[2].position.y - first.y};
  const Rect inner = outer.overlap(gap);
  std::array<Vertex, 4> rim = whole;
  for (std::size_t i = 0; i < rim.size(); ++i) {
    rim[i].position = inner.at((unit_corners[i].x + 1) / 2, (unit_corners[i].y + 1) / 2);
    rim[i].local = rim[i].position - outer.centre();
    const float share = fill.sideways ? rim[i].local.x / outer.w : rim[i].local.y / outer.h;
    rim[i].colour = pack(mix(fill.from, fill.to, share + 0.5F));
  }
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const std::size_t next = (i + 1) % rim.size();
    (i == 0 ? list_.quads[before] : add_quad(nullptr)) =
        Quad{whole[i], whole[next], rim[next], rim[i]};
  }
}

void Canvas::box(const Rect& area, float radius, const Fill& fill, float angle) {
  add_shape({area.centre(), area.size() / 2, radius, boundless, 0, axis_at(angle)}, fill);
}

void Canvas::outline(const Rect& area, float radius, float width, const Fill& fill) {
  add_hollow_shape({area.centre(), area.size() / 2, radius, width}, fill,
                   area.inset(width + radius * 0.3F + 2 / state_.transform.scale));
}

void Canvas::circle(Vec2 centre, float radius, const Fill& fill) {
  add_shape({centre, {radius, radius}, radius}, fill);
}

void Canvas::ellipse(Vec2 centre, Vec2 radii, const Fill& fill, float angle) {
  if (radii.x > 0 && radii.y > 0) {
    add_shape(
        {centre, {radii.x, radii.x}, radii.x, boundless, 0, axis_at(angle), radii.y / radii.x},
        fill);
  }
}

void Canvas::ring(Vec2 centre, float radius, float width, const Fill& fill) {
  add_shape({centre, {radius, radius}, radius, width}, fill);
}

void Canvas::arc(Vec2 centre, float radius, float width, float start, float sweep, Colour colour) {
  // Wedges of a ring's own distance field, which join without overlap.
  const float outer = radius * state_.transform.scale;
  const Vec2 middle = state_.transform.to_outer(centre);
  const float turn = std::clamp(sweep, -2 * pi, 2 * pi);
  const int wedges = static_cast<int>(
      std::ceil(std::abs(turn) / std::min(0.5F, std::sqrt(24 / std::max(outer, 1.0F)))));
  const float stroke = width * state_.transform.scale;
  const float far = outer + std::min(outer * 0.04F, 4.0F) + 2;
  const float near = std::max(0.0F, outer - stroke - 1);
  const std::uint32_t packed = pack(colour);
  for (int wedge = 0; wedge < wedges; ++wedge) {
    const Vec2 from =
        heading(start + turn * static_cast<float>(wedge) / static_cast<float>(wedges));
    const Vec2 to =
        heading(start + turn * static_cast<float>(wedge + 1) / static_cast<float>(wedges));
    const std::array corners{from * near, from * far, to * far, to * near};
    Quad& quad = add_quad(nullptr);
    for (std::size_t i = 0; i < quad.size(); ++i) {
      quad[i] = plain_vertex(middle + corners[i], Atlas::white_texel, packed);
      quad[i].local = corners[i];
      quad[i].shape = {outer, outer, outer, stroke};
    }
  }
}

void Canvas::capsule(Vec2 from, Vec2 to, float width, const Fill& fill) {
  const float span = length(to - from);
  add_shape({mix(from, to, 0.5F),
             {(span + width) / 2, width / 2},
             width / 2,
             boundless,
             0,
             span > 0 ? (to - from) / span : Vec2{1, 0}},
            fill);
}

void Canvas::shadow(const Rect& area, float radius, float blur, Colour colour, const Rect& hidden) {
  add_hollow_shape({area.centre(), area.size() / 2, std::max(radius, blur / 2), boundless, blur},
                   colour, hidden);
}

void Canvas::glow(Vec2 centre, float radius, Colour colour) {
  add_shape({centre, Vec2{radius, radius} / 2, radius, boundless, radius}, colour.as_light());
}

void Canvas::polygon(std::span<const Vec2> corners, Colour colour) {
  const std::size_t count = corners.size();
  float area = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 next = corners[(i + 1) % count];
    area += corners[i].x * next.y - next.x * corners[i].y;
  }
  const float feather = (area > 0 ? 1.0F : -1.0F) / state_.transform.scale;
  const Colour gone = colour.faded(0);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 from = corners[i];
    const Vec2 to = corners[(i + 1) % count];
    const Vec2 out =
        Vec2{to.y - from.y, from.x - to.x} * (feather / std::max(length(to - from), 1e-6F));
    quad({from, to, to + out, from + out}, {colour, colour, gone, gone});
    if (i > 0 && i + 1 < count) {
      quad({corners[0], from, to, to}, {colour, colour, colour, colour});
    }
  }
}

void Canvas::quad(const std::array<Vec2, 4>& corners, const std::array<Colour, 4>& colours,
                  const Shader* shader) {
  Quad& quad = add_quad(shader);
  for (std::size_t i = 0; i < quad.size(); ++i) {
    quad[i] =
        plain_vertex(state_.transform.to_outer(corners[i]), Atlas::white_texel, pack(colours[i]));
  }
}

int Canvas::sprite_side(float extent) const {
  return std::clamp(static_cast<int>(std::lrint(extent * state_.transform.scale)), 1,
                    max_sprite_side);
}

void Canvas::paint_ahead(std::string_view name, std::span<const int> variants, Vec2 size,
                         Colour (*painter)(int, Vec2)) {
  if (painter_->busy()) {
    return;
  }
  const int columns = sprite_side(size.x);
  const int rows = sprite_side(size.y);
  std::vector<SpritePainter::Order> missing;
  for (const int variant : variants) {
    if (const std::uint64_t key = sprite_key(name, variant, columns, rows);
        atlas_->find(key) == nullptr) {
      missing.push_back({key, variant});
    }
  }
  // A batch that crowded the atlas would have it start again, and be ordered for ever.
  const bool fits = std::ssize(variants) * columns * rows < Atlas::width * Atlas::max_height / 4;
  if (!missing.empty() && fits) {
    painter_->start(missing, columns, rows, painter);
  }
}

Sprite Canvas::sprite(std::string_view name, int variant, Vec2 size, const Painter& painter,
                      int samples) {
  const int columns = sprite_side(size.x);
  const int rows = sprite_side(size.y);
  const std::uint64_t key = sprite_key(name, variant, columns, rows);
  if (const Atlas::Entry* known = atlas_->find(key)) {
    return {known->texels};
  }
  return {atlas_->add(key, columns, rows, paint(painter, columns, rows, samples)).texels};
}

void Canvas::add_image(const Rect& texels, const Rect& pixels, const Fill& tint, float angle,
                       const Shader* shader) {
  const Vec2 axis = axis_at(angle);
  const std::uint32_t first = pack(tint.from);
  const std::uint32_t last = tint.from == tint.to ? first : pack(tint.to);
  Quad& quad = add_quad(shader);
  for (std::size_t i = 0; i < quad.size(); ++i) {
    const Vec2 unit = unit_corners[i];
    quad[i] =
        plain_vertex(pixels.centre() + turned({unit.x * pixels.w / 2, unit.y * pixels.h / 2}, axis),
                     texels.at((unit.x + 1) / 2, (unit.y + 1) / 2),
                     (tint.sideways ? unit.x : unit.y) < 0 ? first : last);
    quad[i].local = unit;
  }
}

void Canvas::draw(const Sprite& sprite, const Rect& area, const Fill& tint, float angle) {
  if (sprite.texels.w > 0) {
    add_image(sprite.texels, state_.transform.to_outer(area), tint, angle, nullptr);
  }
}

void Canvas::shaded(const Shader& shader, const Rect& area, Colour tint,
                    const std::array<float, 6>& values, const Sprite& sprite, float angle) {
  add_image(sprite.texels, state_.transform.to_outer(area), tint, angle, &shader);
  for (Vertex& vertex : list_.quads[quads_used_ - 1]) {
    vertex.shape = {values[0], values[1], values[2], values[3]};
    vertex.edge = {values[4], values[5]};
  }
}

}  // namespace orbcade::gfx
