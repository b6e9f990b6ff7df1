#include "client/engine/effects/icons.hpp"

#include <initializer_list>

#include "client/engine/effects/easing.hpp"
#include "client/engine/gfx/theme.hpp"

namespace orbcade::gfx {
namespace {

using Path = std::initializer_list<Vec2>;

bool on_path(Vec2 p, Path path, float half_width = 0.12F) {
  for (const Vec2* from = path.begin(); from + 1 != path.end(); ++from) {
    const Vec2 along = from[1] - *from;
    const float share = ease::unit(dot(p - *from, along) / dot(along, along));
    if (length(p - *from - along * share) < half_width) {
      return true;
    }
  }
  return false;
}

// The path must end where it starts. Its corners come out rounded.
bool in_outline(Vec2 p, Path path) {
  bool inside = false;
  for (const Vec2* from = path.begin(); from + 1 != path.end(); ++from) {
    const Vec2 to = from[1];
    if ((from->y > p.y) != (to.y > p.y) &&
        p.x < mix(from->x, to.x, (p.y - from->y) / (to.y - from->y))) {
      inside = !inside;
    }
  }
  return inside || on_path(p, path, 0.1F);
}

bool on_circle(Vec2 p, float radius, float half_width = 0.11F) {
  return std::abs(length(p) - radius) < half_width;
}

bool in_box(Vec2 p, Vec2 half, float radius) {
  return length({std::max(std::abs(p.x) - half.x + radius, 0.0F),
                 std::max(std::abs(p.y) - half.y + radius, 0.0F)}) < radius;
}

bool in_star(Vec2 p) {
  // Folded into one tenth of a turn, a star is a single edge.
  const float angle = std::abs(std::remainder(std::atan2(p.x, 0.07F - p.y), 2 * pi / 5));
  return in_outline(heading(angle) * length(p - Vec2{0, 0.07F}),
                    {{-0.1F, 0}, {0.88F, 0}, {0.33F, 0.24F}, {-0.1F, 0}});
}

// An arrowhead that points right, and a bar that it leaves or runs into.
bool in_step(Vec2 p, float bar) {
  const Vec2 head = p + Vec2{0.3F * bar, 0};
  return in_box(p - Vec2{bar, 0}, {0.13F, 0.6F}, 0.08F) ||
         (head.x > -0.4F && std::abs(head.y) < 0.62F * (0.55F - head.x));
}

bool in_undo(Vec2 p) {
  return on_path(p, {{-0.3F, -0.7F}, {-0.7F, -0.3F}, {-0.3F, 0.1F}}) ||
         on_path(p, {{-0.7F, -0.3F}, {0.2F, -0.3F}}) || on_path(p, {{-0.2F, 0.7F}, {0.2F, 0.7F}}) ||
         (p.x > 0.2F && on_circle(p - Vec2{0.2F, 0.2F}, 0.5F, 0.12F));
}

bool in_chevron(Vec2 p) {
  return on_path(p, {{0.25F, -0.6F}, {-0.35F, 0}, {0.25F, 0.6F}}, 0.13F);
}

bool in_person(Vec2 p) {
  return length(p + Vec2{0, 0.42F}) < 0.4F ||
         (p.y < 0.82F && length({p.x * 0.9F, p.y - 0.8F}) < 0.68F);
}

bool in_trophy(Vec2 mirrored) {
  const Vec2 p = mirrored;
  return (p.y > -0.82F && length({p.x, std::max(p.y + 0.3F, 0.0F)}) < 0.52F) ||
         (p.x > 0.4F && on_circle(p - Vec2{0.56F, -0.38F}, 0.27F, 0.08F)) ||
         in_box(p - Vec2{0, 0.4F}, {0.11F, 0.3F}, 0.02F) ||
         in_box(p - Vec2{0, 0.72F}, {0.44F, 0.14F}, 0.09F);
}

bool in_gamepad(Vec2 p) {
  const Vec2 cross{std::abs(p.x + 0.42F), std::abs(p.y + 0.08F)};
  return (in_box(p + Vec2{0, 0.08F}, {0.86F, 0.46F}, 0.42F) ||
          on_path({std::abs(p.x), p.y}, {{0.55F, 0}, {0.68F, 0.42F}}, 0.28F)) &&
         !on_path(cross, {{0.17F, 0}, {0, 0}, {0, 0.17F}}, 0.07F) &&
         length(p - Vec2{0.3F, 0.04F}) > 0.11F && length(p - Vec2{0.55F, -0.18F}) > 0.11F;
}

bool in_speaker(Vec2 p) {
  const Vec2 out = p + Vec2{0.05F, 0};
  return in_outline(p, {{-0.78F, -0.2F},
                        {-0.48F, -0.2F},
                        {-0.08F, -0.58F},
                        {-0.08F, 0.58F},
                        {-0.48F, 0.2F},
                        {-0.78F, 0.2F},
                        {-0.78F, -0.2F}}) ||
         (out.x > std::abs(out.y) &&
          (on_circle(out, 0.42F, 0.09F) || on_circle(out, 0.82F, 0.09F)));
}

bool in_crown(Vec2 mirrored) {
  return in_outline(
      mirrored,
      {{0, -0.65F}, {0.38F, 0.02F}, {0.82F, -0.4F}, {0.62F, 0.6F}, {-0.01F, 0.6F}, {0, -0.65F}});
}

bool in_podium(Vec2 p) {
  return in_box(p, {0.24F, 0.78F}, 0.08F) ||
         in_box(p - Vec2{-0.62F, 0.3F}, {0.24F, 0.48F}, 0.08F) ||
         in_box(p - Vec2{0.62F, 0.46F}, {0.24F, 0.32F}, 0.08F);
}

bool in_flag(Vec2 p) {
  return on_path(p, {{-0.6F, -0.75F}, {-0.6F, 0.8F}}, 0.1F) || in_outline(p, {{-0.6F, -0.68F},
                                                                              {0.66F, -0.68F},
                                                                              {0.38F, -0.3F},
                                                                              {0.66F, 0.08F},
                                                                              {-0.6F, 0.08F},
                                                                              {-0.6F, -0.68F}});
}

bool in_link(Vec2 p) {
  return on_path(p, {{-0.3F, 0}, {0.3F, 0}}, 0.1F) ||
         (std::abs(p.x) > 0.16F && in_box(p, {0.98F, 0.52F}, 0.52F) &&
          !in_box(p, {0.76F, 0.3F}, 0.3F));
}

bool in_people(Vec2 p) {
  return in_person((p + Vec2{0.32F, 0}) * 1.15F) ||
         (in_person((p - Vec2{0.48F, 0.1F}) * 1.4F) && !in_person((p + Vec2{0.17F, 0}) * 1.15F));
}

bool in_picture(Vec2 p) {
  return on_path(
             p,
             {{-0.8F, -0.62F}, {0.8F, -0.62F}, {0.8F, 0.62F}, {-0.8F, 0.62F}, {-0.8F, -0.62F}}) ||
         in_outline(p, {{-0.6F, 0.5F}, {-0.2F, -0.05F}, {0.3F, 0.5F}, {-0.6F, 0.5F}}) ||
         length(p - Vec2{0.33F, -0.15F}) < 0.17F;
}

bool in_camera(Vec2 p) {
  return in_outline(p, {{-0.78F, -0.42F},
                        {0.2F, -0.42F},
                        {0.2F, 0.42F},
                        {-0.78F, 0.42F},
                        {-0.78F, -0.42F}}) ||
         in_outline(p, {{0.45F, 0}, {0.8F, -0.34F}, {0.8F, 0.34F}, {0.45F, 0}});
}

bool in_robot(Vec2 p) {
  const Vec2 mirrored{std::abs(p.x), p.y};
  return (in_box(p - Vec2{0, 0.22F}, {0.8F, 0.6F}, 0.3F) &&
          length(mirrored - Vec2{0.33F, 0.18F}) > 0.17F) ||
         on_path(p, {{0, -0.3F}, {0, -0.7F}}, 0.07F) || length(p + Vec2{0, 0.72F}) < 0.17F;
}

bool in_monitor(Vec2 p) {
  const Vec2 mirrored{std::abs(p.x), p.y};
  return (in_box(p + Vec2{0, 0.15F}, {0.9F, 0.62F}, 0.18F) &&
          !in_box(p + Vec2{0, 0.15F}, {0.7F, 0.42F}, 0.04F)) ||
         on_path(mirrored, {{0, 0.45F}, {0, 0.74F}, {0.38F, 0.74F}}, 0.1F);
}

bool in_exit(Vec2 p) {
  const Vec2 folded{p.x, std::abs(p.y)};
  return on_path(folded, {{-0.1F, 0.72F}, {-0.72F, 0.72F}, {-0.72F, 0}}, 0.11F) ||
         on_path(folded, {{-0.15F, 0}, {0.78F, 0}, {0.42F, 0.36F}}, 0.11F);
}

bool in_qr_code(Vec2 p) {
  const float ring = std::max(std::abs(std::abs(p.x) - 0.48F), std::abs(std::abs(p.y) - 0.48F));
  return p.x > 0 && p.y > 0 ? ring < 0.22F : ring < 0.38F && ring > 0.18F;
}

bool in_question(Vec2 p) {
  return (on_circle(p + Vec2{0, 0.36F}, 0.38F, 0.12F) && (p.y < -0.36F || p.x > 0)) ||
         on_path(p, {{0, 0.02F}, {0, 0.24F}}) || length(p - Vec2{0, 0.7F}) < 0.15F;
}

bool in_gear(Vec2 p) {
  return length(p) > 0.3F &&
         length(p) < 0.79F + std::clamp(std::cos(std::atan2(p.y, p.x) * 8) * 0.25F, -0.12F, 0.12F);
}

bool in_lock(Vec2 p) {
  return in_box(p - Vec2{0, 0.35F}, {0.68F, 0.52F}, 0.16F) ||
         (p.y < 0 && on_circle({p.x, std::min(0.0F, p.y + 0.38F)}, 0.38F));
}

bool in_icon(Icon icon, Vec2 p) {
  const Vec2 folded{std::abs(p.x), std::abs(p.y)};
  const Vec2 mirrored{folded.x, p.y};
  switch (icon) {
    case Icon::none:
      return false;
    case Icon::left:
      return in_chevron(p);
    case Icon::right:
      return in_chevron(-p);
    case Icon::up:
      return in_chevron({p.y, p.x});
    case Icon::down:
      return in_chevron({-p.y, p.x});
    case Icon::close:
      return on_path(folded, {{0, 0}, {0.55F, 0.55F}});
    case Icon::check:
      return on_path(p, {{-0.65F, 0.05F}, {-0.2F, 0.5F}, {0.68F, -0.5F}}, 0.14F);
    case Icon::plus:
      return on_path(folded, {{0.62F, 0}, {0, 0}, {0, 0.62F}});
    case Icon::minus:
      return on_path(folded, {{0.62F, 0}, {0, 0}});
    case Icon::play:
      return in_outline(p, {{-0.45F, -0.65F}, {0.68F, 0}, {-0.45F, 0.65F}, {-0.45F, -0.65F}});
    case Icon::pause:
      return in_box(folded - Vec2{0.36F, 0}, {0.19F, 0.7F}, 0.12F);
    case Icon::to_start:
      return in_step({-p.x, p.y}, 0.55F);
    case Icon::step_back:
      return in_step({-p.x, p.y}, -0.55F);
    case Icon::step_on:
      return in_step(p, -0.55F);
    case Icon::undo:
      return in_undo(p);
    case Icon::redo:
      return in_undo({-p.x, p.y});
    case Icon::star:
      return in_star(p);
    case Icon::lock:
      return in_lock(p);
    case Icon::gear:
      return in_gear(p);
    case Icon::globe:
      return length(p) < 0.9F && (length(p) > 0.73F || folded.y < 0.08F ||
                                  on_circle(folded + Vec2{0.62F, 0}, 1, 0.08F));
    case Icon::person:
      return in_person(p);
    case Icon::robot:
      return in_robot(p);
    case Icon::film:
      return in_box(p, {0.92F, 0.72F}, 0.24F) && !in_icon(Icon::play, p * 2);
    case Icon::expand:
      return on_path(folded, {{0.3F, 0.68F}, {0.68F, 0.68F}, {0.68F, 0.3F}}, 0.11F);
    case Icon::question:
      return in_question(p);
    case Icon::power:
      return on_path(p, {{0, -0.78F}, {0, -0.05F}}) ||
             (on_circle(p - Vec2{0, 0.08F}, 0.68F) && (p.y > 0 || folded.x > 0.34F));
    case Icon::crown:
      return in_crown(mirrored);
    case Icon::eye:
      return length(folded + Vec2{0, 0.45F}) < 1.06F && !on_circle(p, 0.33F, 0.09F);
    case Icon::chat:
      return in_box(p + Vec2{0, 0.15F}, {0.88F, 0.62F}, 0.3F) ||
             in_outline(p, {{-0.45F, 0.3F}, {0, 0.3F}, {-0.45F, 0.75F}, {-0.45F, 0.3F}});
    case Icon::trophy:
      return in_trophy(mirrored);
    case Icon::podium:
      return in_podium(p);
    case Icon::people:
      return in_people(p);
    case Icon::speaker:
      return in_speaker(p);
    case Icon::monitor:
      return in_monitor(p);
    case Icon::gamepad:
      return in_gamepad(p);
    case Icon::info:
      return length(p) < 0.88F && length(p + Vec2{0, 0.42F}) > 0.14F &&
             !on_path(p, {{0, 0}, {0, 0.46F}});
    case Icon::flag:
      return in_flag(p);
    case Icon::exit:
      return in_exit(p);
    case Icon::more:
      return std::min(length(p), length(mirrored - Vec2{0.68F, 0})) < 0.2F;
    case Icon::download:
      return on_path(mirrored, {{0, -0.78F}, {0, 0.3F}, {0.42F, -0.1F}}) ||
             on_path(mirrored, {{0, 0.76F}, {0.72F, 0.76F}});
    case Icon::link:
      return in_link(p);
    case Icon::picture:
      return in_picture(p);
    case Icon::camera:
      return in_camera(p);
    case Icon::qr_code:
      return in_qr_code(p);
  }
  return false;
}

bool in_colour_shape(int piece, Vec2 p) {
  switch (piece) {
    case 0:
      return length({std::abs(p.x) - 0.42F, p.y + 0.3F}) < 0.48F ||
             in_outline(p, {{-0.7F, -0.05F}, {0.7F, -0.05F}, {0, 0.75F}, {-0.7F, -0.05F}});
    case 1:
      return in_outline(p, {{0, -0.8F}, {0.8F, 0.58F}, {-0.8F, 0.58F}, {0, -0.8F}});
    case 2:
      return in_box(p, {0.7F, 0.7F}, 0.14F);
    case 3:
      return in_star(p);
    case 4:
      return std::abs(p.x) * 1.25F + std::abs(p.y) < 0.98F;
    case 5:
      return in_box(p, {0.88F, 0.27F}, 0.1F) || in_box(p, {0.27F, 0.88F}, 0.1F);
    case 6:
      return on_circle(p, 0.64F, 0.2F);
    default:
      return in_box(p, {0.9F, 0.3F}, 0.2F);
  }
}

Colour orb_lighting(Vec2 p) {
  const float out = length(p);
  if (out > 1) {
    return transparent;
  }
  const float facing = dot(p, theme::light) * 0.62F + std::sqrt(1 - out * out) * 0.78F;
  const float glint = 1 - ease::between(length(p - theme::light * 0.52F), 0.08F, 0.34F);
  const float bounce = ease::between(out, 0.78F, 1) * ease::unit(-dot(p, theme::light));
  return over(white.faded(0.85F * ease::smooth(glint) + 0.22F * bounce +
                          0.15F * ease::between(facing, 0.8F, 1)),
              theme::night.faded(0.62F * ease::between(facing, 0.9F, -0.2F)));
}

void draw_stencil(Canvas& canvas, std::string_view name, int variant, const Rect& area, float zoom,
                  Colour colour, bool (*inside)(int, Vec2)) {
  const Sprite sprite = canvas.sprite(
      name, variant, area.size(),
      [variant, inside](Vec2 p) { return inside(variant, p) ? white : transparent; }, 4);
  // On whole pixels, a sprite is as sharp as it was painted.
  const Vec2 size = sprite.texels.size() * zoom;
  Rect pixels = Rect::around(canvas.transform().to_outer(area.centre()), size);
  if (zoom == 1) {
    pixels = {std::round(pixels.x), std::round(pixels.y), size.x, size.y};
  }
  canvas.draw(sprite, canvas.transform().to_local(pixels), colour);
}

}  // namespace

void draw_icon(Canvas& canvas, Icon icon, Vec2 centre, float size, Colour colour, float zoom) {
  draw_stencil(canvas, "icon", static_cast<int>(icon), Rect::around(centre, {size, size}), zoom,
               colour, [](int which, Vec2 p) { return in_icon(static_cast<Icon>(which), p); });
}

void draw_colour_shape(Canvas& canvas, int piece, Vec2 centre, float size, Colour colour,
                       float zoom) {
  draw_stencil(canvas, "colour shape", piece, Rect::around(centre, {size, size}), zoom * 0.999F,
               colour, in_colour_shape);
}

void draw_stars(Canvas& canvas, int earned, Vec2 centre, float size) {
  for (int star = 0; star < 3; ++star) {
    draw_icon(canvas, Icon::star, centre + Vec2{(star - 1) * size * 1.05F, 0}, size,
              star < earned ? theme::gold : white.faded(0.14F));
  }
}

void draw_orb(Canvas& canvas, Vec2 centre, float radius, Colour colour, float zoom) {
  const Vec2 size{radius * 2, radius * 2};
  canvas.circle(centre, radius * zoom, colour);
  canvas.draw(canvas.sprite("orb lighting", 0, size, orb_lighting),
              Rect::around(centre, size * zoom), white.faded(colour.a));
}

}  // namespace orbcade::gfx
