#include "client/engine/text/typeface.hpp"

#include <ft2build.h>

#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include <hb.h>

#include <stdexcept>

#include "client/engine/text/fonts.hpp"
#include "client/engine/text/utf8.hpp"
#include "common/core/fields.hpp"

namespace orbcade::gfx {
namespace {

constexpr std::size_t max_system_faces = 16;
constexpr std::size_t max_known_glyphs = 20000;

using Shaped = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

hb_font_t* make_shaper(std::string_view file) {
  hb_blob_t* blob = hb_blob_create(file.data(), static_cast<unsigned>(file.size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, 0);
  hb_font_t* font = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return font;
}

Shaped shape(hb_font_t* font, std::initializer_list<hb_codepoint_t> characters, hb_tag_t feature,
             bool on) {
  Shaped buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_codepoints(buffer.get(), characters.begin(), static_cast<int>(characters.size()), 0,
                           -1);
  hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
  hb_buffer_guess_segment_properties(buffer.get());
  const hb_feature_t setting{feature, on ? 1U : 0U, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  hb_shape(font, buffer.get(), &setting, 1);
  return buffer;
}

}  // namespace

Typeface::Typeface(FontFinder find_font) : find_font_(find_font) {
  bool failed = FT_Init_FreeType(&library_) != 0;
  const std::array files{inter_medium, inter_bold, inter_black, lobster_two};
  for (std::size_t weight = 0; weight < files.size() && !failed; ++weight) {
    failed =
        FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(files[weight].data()),
                           static_cast<FT_Long>(files[weight].size()), 0, &faces_[weight]) != 0;
  }
  if (failed) {
    FT_Done_FreeType(library_);
    throw std::runtime_error("FreeType cannot read the embedded typeface");
  }
  std::ranges::transform(files, shapers_.begin(), make_shaper);
}

Typeface::~Typeface() {
  std::ranges::for_each(shapers_, hb_font_destroy);
  FT_Done_FreeType(library_);
}

FT_Face Typeface::system_face(char32_t character) {
  for (const auto& [file, face] : system_faces_) {
    if (face != nullptr && FT_Get_Char_Index(face, character) != 0) {
      return face;
    }
  }
  const std::string file = find_font_.file != nullptr ? find_font_.file(character) : "";
  if (file.empty() || system_faces_.contains(file) || system_faces_.size() >= max_system_faces) {
    return nullptr;
  }
  FT_Face face = nullptr;
  const bool usable = FT_New_Face(library_, file.c_str(), 0, &face) == 0 && FT_IS_SCALABLE(face);
  return system_faces_[file] = usable ? face : nullptr;
}

const Typeface::Glyph& Typeface::find(char32_t character, Weight weight) {
  const std::uint32_t key = character << 2 | static_cast<std::uint32_t>(weight);
  if (const auto known = glyphs_.find(key); known != glyphs_.end()) {
    return known->second;
  }
  if (glyphs_.size() >= max_known_glyphs) {
    glyphs_.clear();
  }
  FT_Face face = faces_[static_cast<std::size_t>(weight)];
  unsigned index = FT_Get_Char_Index(face, character);
  if (weight == Weight::display && index == 0) {
    const Glyph plain = find(character, Weight::heavy);
    return glyphs_[key] = plain;
  }
  if (character >= first_tabular) {
    const Shaped digit =
        shape(shapers_[static_cast<std::size_t>(weight)], {U'0' + (character - first_tabular)},
              HB_TAG('t', 'n', 'u', 'm'), true);
    index = hb_buffer_get_glyph_infos(digit.get(), nullptr)->codepoint;
  } else if (index == 0 && find_font_.file == nullptr && draws_runs()) {
    return glyphs_[key] = {nullptr, 0, advance(to_utf8(character))};
  } else if (FT_Face other = index == 0 ? system_face(character) : nullptr) {
    face = other;
    index = FT_Get_Char_Index(face, character);
  }
  FT_Fixed units = 0;
  FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &units);
  return glyphs_[key] = {face, index,
                         static_cast<float>(units) / static_cast<float>(face->units_per_EM)};
}

float Typeface::kerning(char32_t first, char32_t second, Weight weight) {
  if (std::min(first, second) <= U' ' || std::max(first, second) >= first_tabular) {
    return 0;
  }
  const auto which = static_cast<std::size_t>(weight);
  const std::uint64_t key = std::uint64_t{first} << 32 | second << 2 | which;
  if (const auto known = pairs_.find(key); known != pairs_.end()) {
    return known->second;
  }
  if (pairs_.size() >= max_known_glyphs) {
    pairs_.clear();
  }
  // Glyphs are placed one by one, so the shapes that depend on a neighbour are turned off.
  const Shaped pair = shape(shapers_[which], {first, second}, HB_TAG('c', 'a', 'l', 't'), false);
  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(pair.get(), &count);
  const hb_position_t units =
      count != 2 ? 0
                 : hb_buffer_get_glyph_positions(pair.get(), nullptr)->x_advance -
                       hb_font_get_glyph_h_advance(shapers_[which], glyphs->codepoint);
  return pairs_[key] = static_cast<float>(units) / static_cast<float>(faces_[which]->units_per_EM);
}

float Typeface::advance(std::string_view run) {
  constexpr int measured_at = 32;
  constexpr std::size_t max_known_runs = 2000;
  if (const auto known = runs_.find(run); known != runs_.end()) {
    return known->second;
  }
  if (runs_.size() >= max_known_runs) {
    runs_.clear();
  }
  return runs_[std::string(run)] = find_font_.draw(run, measured_at).advance / measured_at;
}

Atlas::Entry Typeface::picture(std::string_view run, int pixels, Atlas& atlas) const {
  const std::uint64_t key =
      hash_of(std::uint64_t{std::hash<std::string_view>()(run)}, run.size(), pixels);
  if (const Atlas::Entry* known = atlas.find(key)) {
    return *known;
  }
  const DrawnText drawn = find_font_.draw(run, pixels);
  // A stack of marks can be of any height, and would push everything else out of the atlas.
  const int rows =
      std::min(static_cast<int>(drawn.pixels.size()) / std::max(1, drawn.columns), 4 * pixels);
  return drawn.columns > Atlas::width - 2
             ? atlas.add(key, 0, 0, {})
             : atlas.add(key, drawn.columns, rows, drawn.pixels, drawn.bearing);
}

Atlas::Entry Typeface::glyph(char32_t character, Weight weight, int pixels, int phase,
                             Atlas& atlas) {
  const std::uint64_t key = hash_of(character, weight, pixels, phase);
  if (const Atlas::Entry* known = atlas.find(key)) {
    return *known;
  }
  const Glyph source = find(character, weight);
  if (source.face == nullptr) {
    return picture(to_utf8(character), pixels, atlas);
  }
  FT_Vector shift{phase * 64 / phases, 0};
  FT_Set_Transform(source.face, nullptr, &shift);
  FT_Set_Pixel_Sizes(source.face, 0, static_cast<FT_UInt>(pixels));
  if (FT_Load_Glyph(source.face, source.index,
                    FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) {
    return atlas.add(key, 0, 0, {});
  }
  const FT_GlyphSlotRec& slot = *source.face->glyph;
  const auto columns = static_cast<int>(slot.bitmap.width);
  const auto rows = static_cast<int>(slot.bitmap.rows);
  std::vector<std::uint32_t> coverage;
  coverage.reserve(static_cast<std::size_t>(columns) * rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      coverage.push_back(slot.bitmap.buffer[y * slot.bitmap.pitch + x] * 0x01010101U);
    }
  }
  return atlas.add(key, columns, rows, coverage, {slot.bitmap_left, -slot.bitmap_top});
}

}  // namespace orbcade::gfx
