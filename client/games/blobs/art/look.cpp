#include "client/games/blobs/art/look.hpp"

#include "client/engine/effects/easing.hpp"
#include "client/engine/effects/icons.hpp"
#include "client/engine/gfx/theme.hpp"

namespace orbcade::client::blobs {
namespace {

using rules::Cell;

constexpr Colour ink = gfx::rgb(0x171233);
constexpr Colour garbage_colour = gfx::rgb(0xaab4d4);
constexpr Colour brick_colour = gfx::rgb(0xc47a4a);

// In cells. A sprite overlaps its neighbours a little, so that melted blobs show no seam.
constexpr float sprite_span = 1.12F;
constexpr float blob_radius = 0.498F;
constexpr float melt_reach = 0.39F;
constexpr std::array<Vec2, 4> join_sides{Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}};

// Lit jelly. `outward` is the surface's normal, seen from the front.
Colour jelly(Colour base, Vec2 outward, float rim) {
  const float depth = std::sqrt(std::max(1 - rim * rim, 0.0F));
  const float size = std::max(std::sqrt(dot(outward, outward) + depth * depth), 1e-3F);
  const float towards_light = dot(outward, gfx::theme::light) / size;
  const float lit = 0.62F * towards_light + 0.78F * depth / size;
  Colour colour = mix(mix(base.darker(0.42F), ink, 0.12F), base, gfx::ease::between(lit, 0, 0.8F));
  colour = colour.lighter(0.22F * gfx::ease::between(lit, 0.8F, 1));
  // Light that has passed through the body gathers on the far side.
  const float through = gfx::ease::between(-towards_light, 0.45F, 0.85F);
  colour = mix(colour, base.lighter(0.35F), 0.6F * through);
  return mix(colour, mix(base.darker(0.6F), ink, 0.3F), gfx::ease::between(rim, 0.89F, 0.96F));
}

Colour with_glint(Colour colour, Vec2 at) {
  const Vec2 from_glint = at - Vec2{-0.17F, -0.3F};
  const Vec2 along{dot(from_glint, {0.87F, -0.5F}) / 0.14F, dot(from_glint, {0.5F, 0.87F}) / 0.06F};
  return colour.lighter(0.8F * gfx::ease::between(length(along), 1.15F, 0.6F));
}

Colour surface_of(BlobSet set, Colour base, Vec2 at, Vec2 outward, float rim) {
  if (set == BlobSet::neon) {
    const float tube = gfx::ease::between(std::abs(rim - 0.86F), 0.14F, 0.03F);
    return mix(base.darker(0.62F - 0.3F * rim), base.lighter(0.35F * tube), tube);
  }
  if (set == BlobSet::gems) {
    constexpr float facet = gfx::pi / 4;
    const Vec2 facing = gfx::heading(std::round(std::atan2(outward.y, outward.x) / facet) * facet);
    const float lit = dot(facing, gfx::theme::light);
    return rim > 0.94F                    ? base.darker(0.6F)
           : dot(outward, facing) < 0.56F ? base.lighter(0.12F)
           : lit > 0                      ? base.lighter(0.5F * lit)
                                          : base.darker(0.1F - 0.32F * lit);
  }
  // Whole stripes to a cell, so that they run on into its neighbours.
  const bool striped = set == BlobSet::candy && std::sin((at.x + at.y) * 6 * gfx::pi) > 0.35F;
  return with_glint(jelly(striped ? base.lighter(0.5F) : base, outward, rim), at);
}

// Metaballs: a soft minimum of the squared distances to the blob and its neighbours. Alone that is
// a sphere; between two it swells into a neck.
Colour paint_blob(Vec2 at, Colour base, int joins, BlobSet set) {
  float total = 0;
  Vec2 outward;
  const auto add_ball = [&](Vec2 centre) {
    const Vec2 away = at - centre;
    const float weight = std::exp(-dot(away, away) / (melt_reach * melt_reach));
    total += weight;
    outward += away * weight;
  };
  add_ball({});
  for (std::size_t side = 0; side < join_sides.size(); ++side) {
    if ((joins >> side & 1) != 0) {
      add_ball(join_sides[side]);
    }
  }
  const float rim = melt_reach * std::sqrt(std::max(-std::log(total), 0.0F)) / blob_radius;
  return rim > 1 ? gfx::transparent
                 : surface_of(set, base, at, outward / (total * blob_radius), rim);
}

// A dome over a wavy hem.
Colour paint_ghost(Vec2 at, Colour base) {
  constexpr float radius = 0.34F;
  const Vec2 outward = Vec2{at.x, std::min(at.y + 0.03F, 0.0F)} / radius;
  const float hem = 0.29F + 0.05F * std::cos(at.x * 27);
  if (length(outward) > 1 || at.y > hem) {
    return gfx::transparent;
  }
  return jelly(base, outward * 0.8F, length(outward) * 0.85F)
      .lighter(0.18F)
      .faded(1 - 0.5F * gfx::ease::between(at.y, 0, hem));
}

Colour paint_garbage(Vec2 at) {
  constexpr float radius = 0.47F;
  const float rim = length(at) / radius;
  return rim > 1 ? gfx::transparent
                 : with_glint(jelly(garbage_colour, at / radius, rim), at * 1.08F)
                       .faded(0.62F + 0.38F * rim * rim);
}

Colour paint_brick(Vec2 at, bool cracked) {
  const Vec2 corner{std::max(std::abs(at.x) - 0.38F, 0.0F), std::max(std::abs(at.y) - 0.38F, 0.0F)};
  if (length(corner) > 0.09F) {
    return gfx::transparent;
  }
  const float course = (at.y + 0.47F) / 0.3134F;
  const float along = at.x / 0.47F + (static_cast<int>(course) == 1 ? 0.5F : 0) + 2;
  const Vec2 within{along - std::floor(along), course - std::floor(course)};
  Colour colour = brick_colour.lighter(0.3F * gfx::ease::between(within.y, 0.35F, 0.1F))
                      .darker(0.28F * within.y + (cracked ? 0.18F : 0));
  if (within.x < 0.08F || within.y > 0.88F || length(corner) > 0.065F) {
    colour = brick_colour.darker(0.62F);
  }
  const float zigzag = std::abs(std::fmod(at.y * 3.4F + 4.3F, 1.0F) - 0.5F) * 0.44F - 0.11F;
  const float off_crack = at.x - zigzag + 0.25F * at.y;
  if (cracked && std::abs(off_crack) < 0.07F) {
    return off_crack > 0.04F ? gfx::rgb(0xffd9a8) : ink;
  }
  return colour;
}

constexpr std::string_view body_sprite = "blobs.body";
constexpr Vec2 body_size = Vec2{cell_size, cell_size} * sprite_span;
constexpr int join_shapes = 16;

constexpr int variants_a_set = 256 * join_shapes;

int body_variant(Cell cell, int joins, BlobSet set) {
  return static_cast<int>(set) * variants_a_set + static_cast<int>(cell) * join_shapes + joins;
}

Colour paint_body(int variant, Vec2 unit) {
  const auto cell = static_cast<Cell>(variant % variants_a_set / join_shapes);
  const Vec2 at = unit * (sprite_span / 2);
  if (rules::is_ghost(cell)) {
    return paint_ghost(at, colour_for(cell));
  }
  if (rules::is_coloured(cell)) {
    return paint_blob(at, colour_for(cell), variant % join_shapes,
                      static_cast<BlobSet>(variant / variants_a_set));
  }
  return cell == Cell::garbage ? paint_garbage(at) : paint_brick(at, cell != Cell::brick);
}

gfx::Sprite body_of(gfx::Canvas& canvas, const CellLook& look) {
  const int variant = body_variant(look.cell, look.joins, look.set);
  return canvas.sprite(body_sprite, variant, body_size,
                       [variant](Vec2 unit) { return paint_body(variant, unit); });
}

// Each colour has its own eyes, which also helps to tell them apart.
struct Character {
  Vec2 eye;        // radii
  float brow = 0;  // how far a brow's inner end is below its outer one; 0 for no brows
  bool smiles = false;
};

constexpr std::array<Character, rules::max_colours> characters{{
    {{7.4F, 7.6F}, 4},
    {{7.6F, 9.6F}},
    {{7, 8}, -3},
    {{6.2F, 7.6F}, 0, true},
    {{8, 5.4F}, 0.5F},
}};
constexpr Character garbage_character{{4.6F, 5}};
constexpr Character ghost_character{{4.8F, 6.4F}};

void draw_face(gfx::Canvas& canvas, Vec2 centre, const CellLook& look) {
  const Character& character = rules::is_ghost(look.cell) ? ghost_character
                               : look.cell == Cell::garbage
                                   ? garbage_character
                                   : characters[rules::colour_of(look.cell)];
  const auto sized = [&look](Vec2 v) { return Vec2{v.x * look.stretch.x, v.y * look.stretch.y}; };
  const bool startled = look.face == Face::startled;
  const Vec2 radii =
      startled ? Vec2{character.eye.x * 1.2F, character.eye.x * 1.45F} : character.eye;
  const Colour line = mix(colour_for(look.cell).darker(0.7F), ink, 0.5F);
  const float brow = look.face == Face::worried ? -4 : character.brow;
  const float pupil = radii.x * (startled ? 0.28F : look.face == Face::worried ? 0.38F : 0.54F);
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 eye = centre + sized(Vec2{side * (radii.x + 0.4F), -0.5F} + look.gaze * 1.2F);
    if (look.face == Face::blinking) {
      const Vec2 half = sized({radii.x * 0.65F, 0});
      canvas.capsule(eye - half, eye + half, 2.4F * look.stretch.x, line);
      continue;
    }
    canvas.ellipse(eye, sized(radii + Vec2{1.1F, 1.1F}), line);
    canvas.ellipse(eye, sized(radii), {gfx::white, gfx::rgb(0xd9def5)});
    const Vec2 glance{look.gaze.x * radii.x * 0.34F - side * 0.9F, look.gaze.y * radii.y * 0.3F};
    const Vec2 iris = eye + sized(glance);
    canvas.ellipse(iris, sized({pupil, std::min(pupil * 1.2F, radii.y * 0.75F)}), ink);
    canvas.circle(iris + sized(Vec2{-0.35F, -0.45F} * pupil), pupil * 0.36F * look.stretch.x,
                  gfx::white);
    if (brow != 0 && !startled && look.face != Face::gleeful) {
      canvas.capsule(eye + sized({side * radii.x * 0.85F, -radii.y - brow / 2}),
                     eye + sized({-side * radii.x * 0.7F, -radii.y + brow / 2}),
                     2.8F * look.stretch.x, line);
    }
  }
  if (startled) {
    canvas.ellipse(centre + sized({0, 15}), sized({3, 3.4F}), line);
  } else if (character.smiles || look.face == Face::gleeful) {
    canvas.arc(centre + sized({0, 8}), 6.5F * look.stretch.x, 2, 0.5F, gfx::pi - 1, line);
  }
}

void draw_ears_and_whiskers(gfx::Canvas& canvas, Vec2 centre, const CellLook& look) {
  const auto at = [&](float x, float y) {
    return centre + Vec2{x * look.stretch.x, y * look.stretch.y};
  };
  const Colour fur = colour_for(look.cell);
  for (const float side : {-1.0F, 1.0F}) {
    if ((look.joins & join::above) == 0) {
      canvas.polygon(std::array{at(side * 21, -8), at(side * 21, -26), at(side * 6, -19)}, fur);
      canvas.polygon(std::array{at(side * 18.5F, -13), at(side * 18.5F, -22), at(side * 11, -18)},
                     fur.lighter(0.6F));
    }
    canvas.capsule(at(side * 11, 11), at(side * 21, 9), 1.2F, gfx::white.faded(0.85F));
    canvas.capsule(at(side * 11, 13), at(side * 20, 16), 1.2F, gfx::white.faded(0.85F));
  }
  canvas.ellipse(at(0, 9.5F), {2.4F, 1.7F}, ink);
}

}  // namespace

Colour colour_for(Cell cell) {
  if (rules::is_coloured(cell)) {
    return gfx::theme::pieces[rules::colour_of(cell)];
  }
  return cell == Cell::garbage ? garbage_colour : brick_colour;
}

void prepare_cells(gfx::Canvas& canvas, BlobSet set) {
  FixedList<int, (rules::max_colours + 1) * join_shapes> variants;
  for (int code = 1; code <= rules::code(rules::ghost(rules::max_colours - 1)); ++code) {
    const auto cell = static_cast<Cell>(code);
    const bool melts = rules::is_coloured(cell) && !rules::is_ghost(cell);
    for (int joins = 0; joins < (melts ? join_shapes : 1) && rules::is_cell_code(code); ++joins) {
      variants.push_back(body_variant(cell, joins, set));
    }
  }
  canvas.paint_ahead(body_sprite, variants, body_size, paint_body);
}

void draw_cell(gfx::Canvas& canvas, Vec2 centre, const CellLook& look) {
  if (look.cell == Cell::empty) {
    return;
  }
  const Vec2 size = look.stretch * (cell_size * sprite_span);
  if (rules::is_ghost(look.cell) && look.next != Cell::empty) {
    const float radius = 0.49F * cell_size * look.stretch.x;
    canvas.ring(centre, radius, 3.5F, colour_for(look.next).faded(0.35F));
    canvas.arc(centre, radius, 3.5F, -gfx::pi / 2, 2 * gfx::pi * look.beat, colour_for(look.next));
  }
  const gfx::Sprite body = body_of(canvas, look);
  canvas.draw(body, Rect::around(centre, size));
  if (look.set == BlobSet::kittens && rules::is_coloured(look.cell) &&
      !rules::is_ghost(look.cell)) {
    draw_ears_and_whiskers(canvas, centre, look);
  }
  if (look.glare > 0) {
    canvas.draw(body, Rect::around(centre, size), gfx::white.as_light().faded(look.glare));
    canvas.glow(centre, size.x * 0.75F, gfx::white.faded(0.7F * look.glare));
  }
  if (look.colour_shape && rules::is_coloured(look.cell)) {
    gfx::draw_colour_shape(canvas, rules::colour_of(look.cell), centre, cell_size * 0.48F,
                           look.set == BlobSet::neon ? gfx::white : ink.faded(0.85F),
                           look.stretch.y);
  } else if (rules::is_coloured(look.cell) || look.cell == Cell::garbage) {
    draw_face(canvas, centre, look);
  }
}

void draw_field(gfx::Canvas& canvas, const rules::Field& field, bool colour_shapes) {
  for (int x = 0; x < rules::columns; ++x) {
    for (int y = 0; y < field.height(x); ++y) {
      draw_cell(canvas, cell_centre(x, y),
                {.cell = field.at(x, y),
                 .joins = joins_at(field, x, y, rules::all_cells),
                 .colour_shape = colour_shapes});
    }
  }
}

int joins_at(const rules::Field& field, int x, int y, rules::Bits still) {
  const Cell cell = field.at(x, y);
  if (!rules::is_coloured(cell)) {
    return 0;
  }
  const rules::Bits kin = (field.of_colour(rules::colour_of(cell)) & still & rules::visible_cells)
                              .without(field.ghosts());
  if (!kin.has(x, y)) {
    return 0;
  }
  return (kin.down().has(x, y) ? join::above : 0) | (kin.left().has(x, y) ? join::right : 0) |
         (kin.up().has(x, y) ? join::below : 0) | (kin.right().has(x, y) ? join::left : 0);
}

}  // namespace orbcade::client::blobs
