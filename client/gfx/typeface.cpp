#include "client/gfx/typeface.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include <stdexcept>

#include "client/gfx/inter.hpp"
#include "client/gfx/platform.hpp"
#include "common/core/fields.hpp"

namespace orbcade::gfx {
namespace {

constexpr std::size_t max_system_faces = 16;
constexpr std::size_t max_known_glyphs = 20000;

}  // namespace

Typeface::Typeface() {
  bool failed = FT_Init_FreeType(&library_) != 0;
  const std::array files{inter_medium, inter_bold, inter_black};
  for (std::size_t weight = 0; weight < files.size() && !failed; ++weight) {
    failed =
        FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(files[weight].data()),
                           static_cast<FT_Long>(files[weight].size()), 0, &inter_[weight]) != 0;
  }
  if (failed) {
    FT_Done_FreeType(library_);
    throw std::runtime_error("FreeType cannot read the embedded typeface");
  }
}

Typeface::~Typeface() {
  FT_Done_FreeType(library_);
}

FT_Face Typeface::system_face(char32_t character) {
  for (const auto& [file, face] : system_faces_) {
    if (face != nullptr && FT_Get_Char_Index(face, character) != 0) {
      return face;
    }
  }
  const std::string file = system_font_with(character);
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
  FT_Face face = inter_[static_cast<std::size_t>(weight)];
  if (FT_Get_Char_Index(face, character) == 0) {
    FT_Face other = system_face(character);
    face = other != nullptr ? other : face;
  }
  const unsigned index = FT_Get_Char_Index(face, character);
  FT_Fixed units = 0;
  FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &units);
  return glyphs_[key] = {face, index,
                         static_cast<float>(units) / static_cast<float>(face->units_per_EM)};
}

Atlas::Entry Typeface::glyph(char32_t character, Weight weight, int pixels, int phase,
                             Atlas& atlas) {
  const std::uint64_t key = hash_of(character, weight, pixels, phase);
  if (const Atlas::Entry* known = atlas.find(key)) {
    return *known;
  }
  const Glyph source = find(character, weight);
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
