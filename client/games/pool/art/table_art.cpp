#include "client/games/pool/art/table_art.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/engine/gfx/theme.hpp"

namespace orbcade::client::pool {
namespace {

using gfx::Colour;
using gfx::rgb;

constexpr double sight_setback = 0.081;
constexpr Vec2 cue_size{on_screen(cue_length), 14};

// a: the quad's centre and half size, from the table's centre; b: the table's half size.
constexpr gfx::Shader wood_shader{R"(
float hash(vec2 p) { return fract(sin(dot(p, vec2(127.1, 311.7))) * 43758.5); }
float noise(vec2 p) {
  vec2 i = floor(p), f = fract(p);
  f = f * f * (3.0 - 2.0 * f);
  return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x),
             mix(hash(i + vec2(0, 1)), hash(i + vec2(1, 1)), f.x), f.y);
}
vec4 shade() {
  vec2 p = a.xy + local * a.zw;
  vec2 q = abs(p) - b + 30.0;
  float inside = 30.0 - length(max(q, 0.0)) - min(max(q.x, q.y), 0.0);
  bool end_rail = q.x > q.y;
  vec2 board = end_rail ? p.yx : p;
  float drift = noise(board * vec2(0.008, 0.06));
  float grain = 0.55 * noise(vec2(board.x * 0.02, board.y * 0.9 + drift * 9.0))
              + 0.45 * noise(vec2(board.x * 0.005, board.y * 0.22 + drift * 3.0));
  vec3 colour = tint.rgb * (0.62 + 0.62 * grain);
  float facing = end_rail ? -0.5 * sign(p.x) : -0.87 * sign(p.y);
  float bevel = 1.0 - smoothstep(0.0, 9.0, inside);
  colour *= 1.0 + bevel * (0.45 * facing - 0.3);
  float varnish = (inside - 9.0) / 4.0;
  colour += tint.a * vec3(0.16, 0.11, 0.08) * exp(-varnish * varnish) * (0.75 + 0.25 * facing);
  return vec4(colour, tint.a) * clamp(inside / fwidth(p.x) + 0.5, 0.0, 1.0);
})"};

// a.xy: the quad's half size; b: that of the bed. A lamp above, a weave, and the cushions' shade.
constexpr gfx::Shader cloth_shader{R"(
vec4 shade() {
  vec2 p = local * a.xy;
  vec2 thread = fract(floor(p * 1.3) * vec2(0.1031, 0.1973));
  thread += dot(thread, thread.yx + 33.33);
  float weave = fract((thread.x + thread.y) * thread.x);
  float lamp = 1.1 - 0.27 * local.x * local.x - 0.2 * local.y * local.y;
  vec2 from_nose = b - abs(p);
  vec2 reach = vec2(p.x < 0.0 ? 11.0 : 6.0, p.y < 0.0 ? 14.0 : 6.0);
  vec2 lit = 0.62 + 0.38 * smoothstep(vec2(-5.0), reach, from_nose);
  return vec4(tint.rgb * lamp * (0.97 + 0.06 * weave) * min(lit.x, lit.y), tint.a);
})"};

// a.xy: the way into the pocket. The lamp is over the table, so it lights the far wall, and the
// floor is seen beyond the near one.
constexpr gfx::Shader hole_shader{R"(
vec4 shade() {
  vec2 p = local * 1.06;
  float r = length(p), pixel = fwidth(p.x);
  float bottom = length(p + a.xy * 0.3) / 0.6;
  float depth = clamp((1.0 - r) / max(1.0 - r + (bottom - 1.0) * 0.6, 0.001), 0.0, 1.0);
  float facing = 0.5 + 0.5 * dot(p, a.xy) / max(r, 0.001);
  float ribs = 0.9 + 0.1 * sin(atan(p.y, p.x) * 22.0);
  vec3 wall = vec3(0.55, 0.4, 0.32) * ribs * (0.1 + facing * facing) * (1.0 - depth) * (1.0 - depth);
  vec3 colour = wall + vec3(0.012, 0.012, 0.02);
  colour += vec3(0.03, 0.25, 0.2) * smoothstep(0.8, 1.0, r) * (1.0 - smoothstep(0.0, 0.35, facing));
  return vec4(colour, 1.0) * tint.a * clamp((1.0 - r) / pixel + 0.5, 0.0, 1.0);
})"};

void draw_rails(gfx::Canvas& canvas, const Rect& table, Colour wood_colour) {
  // Four strips, so that the grain is not computed under the cloth.
  constexpr float strip = 30;
  Rect rest = table.inset(-1);
  for (const Rect& rail :
       {rest.cut_top(strip), rest.cut_bottom(strip), rest.cut_left(strip), rest.cut_right(strip)}) {
    const Vec2 centre = rail.centre() - table.centre();
    canvas.shaded(wood_shader, rail, wood_colour,
                  {centre.x, centre.y, rail.w / 2, rail.h / 2, table.w / 2, table.h / 2});
  }
}

void draw_sight(gfx::Canvas& canvas, Place place) {
  const Rect diamond = Rect::around(on_screen(place), {5.6F, 5.6F});
  canvas.box(diamond.inset(-0.8F), 1, gfx::black.faded(0.35F), gfx::pi / 4);
  canvas.box(diamond, 0.6F, {rgb(0xfffaf0), rgb(0xcfc6bb)}, gfx::pi / 4);
}

void draw_fittings(gfx::Canvas& canvas, const rules::Bed& bed) {
  for (const Place place : sights_of(bed)) {
    draw_sight(canvas, place);
  }
  for (const rules::Pocket& pocket : bed.pockets) {
    const Vec2 centre = on_screen(hole_of(pocket).centre);
    const float radius = on_screen(hole_of(pocket).radius) + (pocket.side ? 3.0F : 5.0F);
    canvas.circle(centre, radius + 1.2F, gfx::black.faded(0.45F));
    canvas.circle(centre, radius, {rgb(0xe9edf5), rgb(0x7d8699)});
    canvas.circle(centre, radius - 2, {rgb(0x8e97aa), rgb(0xc4cad8)});
  }
}

void draw_cloth(gfx::Canvas& canvas, const rules::Bed& bed, Colour cloth_colour) {
  const Rect inside = bed_area(bed);
  const Rect area = inside.inset(-on_screen(rules::cushion_width));
  canvas.shaded(cloth_shader, area, cloth_colour,
                {area.w / 2, area.h / 2, 0, 0, inside.w / 2, inside.h / 2});
  const Colour chalk = gfx::white.faded(0.16F);
  canvas.capsule(on_screen({bed.head_string(), 0}), on_screen({bed.head_string(), bed.width}), 1.2F,
                 chalk);
  canvas.circle(on_screen(bed.foot_spot()), 2.5F, chalk);
}

void draw_holes(gfx::Canvas& canvas, const rules::Bed& bed) {
  for (const rules::Pocket& pocket : bed.pockets) {
    const float side = 2.12F * on_screen(hole_of(pocket).radius);
    const Vec2 inward{pocket.axis.x, -pocket.axis.y};
    canvas.shaded(hole_shader, Rect::around(on_screen(hole_of(pocket).centre), {side, side}),
                  gfx::white, {inward.x, inward.y});
  }
}

void draw_cushion(gfx::Canvas& canvas, const rules::Jaw& from, const rules::Jaw& to,
                  Colour cloth_colour) {
  const auto edge = [](const rules::Jaw& jaw, double share) {
    return on_screen(jaw.point + jaw.along * (jaw.length * share));
  };
  const Place inward = rules::left_of(rules::unit(to.point - from.point));
  const float lit = gfx::dot({inward.x, -inward.y}, gfx::theme::light);
  const Colour top = cloth_colour.lighter(0.05F).darker(0.04F - 0.04F * lit);
  const Colour back = top.darker(0.32F);
  const Colour nose = lit > 0 ? top.lighter(0.2F) : top.darker(0.22F);
  canvas.polygon(std::array{edge(from, 0), edge(to, 0), edge(to, 1), edge(from, 1)},
                 top.darker(0.3F));
  canvas.quad({edge(from, 0.25), edge(to, 0.25), edge(to, 1), edge(from, 1)},
              {top, top, back, back});
  canvas.quad({edge(from, 0), edge(to, 0), edge(to, 0.25), edge(from, 0.25)},
              {nose, nose, top, top});
  canvas.capsule(edge(from, 1), edge(to, 1), 1.4F, gfx::black.faded(0.45F));
}

// x runs from the tip to the butt. The wrap is painted apart, white, to take a seat's colour.
Colour paint_cue(Vec2 at, const CueWood& wood, bool wrap) {
  const float along = (at.x + 1) / 2;
  const float across = at.y / gfx::mix(0.34F, 0.84F, along);
  if (std::abs(across) > 1 || along > 0.997F) {
    return gfx::transparent;
  }
  const float splice = (along - 0.56F) / 0.16F;
  const bool inlaid = (splice > 0 && splice < 1 && std::abs(across) < splice * 0.8F) ||
                      (along > 0.925F && along < 0.965F);
  if (wrap && !inlaid) {
    return gfx::transparent;
  }
  const auto near = [along](float ring) { return std::abs(along - ring) < 0.004F; };
  Colour colour = along < 0.006F   ? rgb(0x4f9be8)
                  : along < 0.024F ? rgb(0xfbf8ef)
                  : along < 0.52F  ? wood.shaft.darker(0.3F * along)
                  : along < 0.73F  ? wood.butt
                                   : wood.butt.darker(0.45F);
  if (wrap || near(0.52F) || near(0.73F) || near(0.915F) || near(0.975F)) {
    colour = wrap ? rgb(0xf2f4fa) : wood.rings;
  }
  const float shine = std::max(0.0F, 1 - std::abs(across + 0.3F) * 3);
  return colour.darker(0.5F * across * across).lighter(0.3F * shine);
}

}  // namespace

FixedList<Place, 18> sights_of(const rules::Bed& bed) {
  FixedList<Place, 18> sights;
  for (const int step : {1, 2, 3, 5, 6, 7}) {
    const double along = step * bed.length / 8;
    sights.push_back({along, -sight_setback});
    sights.push_back({along, bed.width + sight_setback});
    if (step < 4) {
      sights.push_back({-sight_setback, along});
      sights.push_back({bed.length + sight_setback, along});
    }
  }
  return sights;
}

void draw_table(gfx::Canvas& canvas, const rules::Bed& bed, const Cloth& cloth) {
  const Rect table = table_area(bed);
  // Only the strips of the shadow that show: a quad as large as the table is dear without a GPU.
  const Colour shade = gfx::black.faded(0.45F);
  canvas.shadow({table.x + 10, table.bottom() - 50, table.w - 10, 58}, 30, 22, shade);
  canvas.shadow({table.right() - 50, table.y + 14, 56, table.h - 30}, 30, 22, shade);
  draw_rails(canvas, table, cloth.wood);
  draw_fittings(canvas, bed);
  draw_cloth(canvas, bed, cloth.colour);
  draw_holes(canvas, bed);
  for (int pocket = 0; pocket < rules::pocket_count; ++pocket) {
    draw_cushion(canvas, bed.pockets[pocket].jaws[0],
                 bed.pockets[(pocket + 1) % rules::pocket_count].jaws[1], cloth.colour);
  }
}

gfx::Sprite cue_sprite(gfx::Canvas& canvas, int wood, bool wrap) {
  return canvas.sprite("pool cue", wrap ? -1 : wood, cue_size,
                       [wood, wrap](Vec2 at) { return paint_cue(at, cue_woods.at(wood), wrap); });
}

void draw_cue(gfx::Canvas& canvas, Place ball, const rules::Cue& cue, double gap, Colour wrap,
              int wood) {
  const Place forward = rules::heading(cue.aim);
  const Place tilt = rules::heading(cue.elevation);
  // Seen from above a raised cue is shorter, and its shadow swings out from under it.
  const double shortening = std::max(0.22, tilt.x);
  const Vec2 tip = on_screen(ball - rules::left_of(forward) * (cue.side * rules::ball_radius) -
                             forward * ((rules::ball_radius + gap) * shortening));
  const Vec2 butt = tip - Vec2{forward.x, -forward.y} * on_screen(cue_length * shortening);
  const auto lay = [&canvas](const gfx::Sprite& sprite, Vec2 from, Vec2 to, float width,
                             Colour tint) {
    const Vec2 run = to - from;
    canvas.draw(sprite, Rect::around(gfx::mix(from, to, 0.5F), {gfx::length(run), width}), tint,
                std::atan2(run.y, run.x));
  };
  const gfx::Sprite body = cue_sprite(canvas, wood, false);
  const gfx::Sprite inlay = cue_sprite(canvas, wood, true);
  const Vec2 fall = -gfx::theme::light;
  const auto lift = static_cast<float>(12 + 110 * tilt.y);
  for (const float spread : {1.0F, 1.5F}) {
    lay(body, tip + fall * 4, butt + fall * lift, cue_size.y * spread, gfx::black.faded(0.17F));
  }
  lay(body, tip, butt, cue_size.y, gfx::white);
  lay(inlay, tip, butt, cue_size.y, wrap);
}

}  // namespace orbcade::client::pool
