#include "client/platform/desktop/shaped_text.hpp"

#include <raqm.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "client/engine/text/runs.hpp"
#include "client/engine/text/utf8.hpp"
#include "client/platform/desktop/system.hpp"

namespace orbcade::client {
namespace {

constexpr int shaped_load_flags = FT_LOAD_NO_HINTING | FT_LOAD_COLOR;

class SystemFaces {
 public:
  SystemFaces() { FT_Init_FreeType(&library_); }
  ~SystemFaces() { FT_Done_FreeType(library_); }
  SystemFaces(const SystemFaces&) = delete;
  SystemFaces& operator=(const SystemFaces&) = delete;

  // Null if no font has it.
  FT_Face with(char32_t character, bool in_colour) {
    const auto [known, is_new] = by_character_.try_emplace({character, in_colour});
    if (const std::string file = is_new ? os::font_with(character, in_colour) : ""; !file.empty()) {
      if (FT_Face& face = by_file_[file]; face == nullptr) {
        FT_New_Face(library_, file.c_str(), 0, &face);
      }
      known->second = by_file_[file];
    }
    return known->second;
  }

 private:
  FT_Library library_ = nullptr;
  std::map<std::string, FT_Face> by_file_;
  std::map<std::pair<char32_t, bool>, FT_Face> by_character_;
};

// Colour emoji come as pictures of one size. Returns how much to scale them.
float set_size(FT_Face face, int pixels) {
  if (FT_IS_SCALABLE(face)) {
    FT_Set_Pixel_Sizes(face, 0, pixels);
    return 1;
  }
  FT_Select_Size(face, 0);
  return static_cast<float>(pixels) /
         static_cast<float>(std::max<int>(1, face->size->metrics.y_ppem));
}

// Premultiplied RGBA from 0 to 255, with room for marks above and below the line.
struct Sheet {
  int margin = 0;
  int baseline = 0;
  int columns = 0;
  int rows = 0;
  std::vector<std::array<float, 4>> cells;

  // Each of the glyph's pixels adds its share to the one that it falls in.
  void add(const FT_Bitmap& bitmap, gfx::Vec2 corner, float scale) {
    const bool is_colour = bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    for (unsigned y = 0; y < bitmap.rows && (is_colour || bitmap.pixel_mode == FT_PIXEL_MODE_GRAY);
         ++y) {
      const unsigned char* line = bitmap.buffer + std::ptrdiff_t{bitmap.pitch} * y;
      for (unsigned x = 0; x < bitmap.width; ++x) {
        const unsigned char* pixel = line + std::size_t{x} * (is_colour ? 4 : 1);
        const gfx::Rect area{
            corner.x + static_cast<float>(x) * scale + static_cast<float>(margin),
            corner.y + static_cast<float>(y) * scale + static_cast<float>(baseline), scale, scale};
        spread(area, is_colour ? std::array{pixel[2], pixel[1], pixel[0], pixel[3]}
                               : std::array{*pixel, *pixel, *pixel, *pixel});
      }
    }
  }

  void spread(const gfx::Rect& area, const std::array<unsigned char, 4>& colour) {
    const int last_row = std::min(rows, static_cast<int>(std::ceil(area.bottom())));
    const int last_column = std::min(columns, static_cast<int>(std::ceil(area.right())));
    for (int y = std::max(0, static_cast<int>(area.y)); colour[3] != 0 && y < last_row; ++y) {
      for (int x = std::max(0, static_cast<int>(area.x)); x < last_column; ++x) {
        const gfx::Rect part = area.overlap({x, y, 1, 1});
        for (std::size_t channel = 0; channel < colour.size(); ++channel) {
          cells[static_cast<std::size_t>(y) * columns + x][channel] +=
              static_cast<float>(colour[channel]) * part.w * part.h;
        }
      }
    }
  }
};

gfx::DrawnText paint_glyphs(std::span<const raqm_glyph_t> glyphs, int pixels) {
  float advance = 0;
  for (const raqm_glyph_t& glyph : glyphs) {
    advance += static_cast<float>(glyph.x_advance) / 64 * set_size(glyph.ftface, pixels);
  }
  Sheet sheet{pixels / 3, pixels * 4 / 3};
  sheet.columns = std::max(0, static_cast<int>(advance)) + 2 * sheet.margin + 1;
  sheet.rows = 2 * pixels;
  sheet.cells.resize(static_cast<std::size_t>(sheet.columns) * sheet.rows);
  float pen = 0;
  for (const raqm_glyph_t& glyph : glyphs) {
    const float scale = set_size(glyph.ftface, pixels);
    if (FT_Load_Glyph(glyph.ftface, glyph.index, shaped_load_flags | FT_LOAD_RENDER) == 0) {
      const FT_GlyphSlotRec& slot = *glyph.ftface->glyph;
      const gfx::Vec2 offset = gfx::Vec2{slot.bitmap_left, -slot.bitmap_top} +
                               gfx::Vec2{glyph.x_offset, -glyph.y_offset} / 64;
      sheet.add(slot.bitmap, {pen + offset.x * scale, std::round(offset.y * scale)}, scale);
    }
    pen += static_cast<float>(glyph.x_advance) / 64 * scale;
  }
  gfx::DrawnText drawn{advance, {-sheet.margin, -sheet.baseline}, sheet.columns};
  for (const std::array<float, 4>& cell : sheet.cells) {
    std::uint32_t& pixel = drawn.pixels.emplace_back();
    for (std::size_t channel = 0; channel < cell.size(); ++channel) {
      pixel |= static_cast<std::uint32_t>(std::min(255.0F, cell[channel])) << (8 * channel);
    }
  }
  return drawn;
}

gfx::DrawnText draw_shaped(std::string_view text, int pixels) {
  static SystemFaces faces;
  const bool is_emoji = gfx::leading_run(text, gfx::RunLength::word).is_emoji;
  std::vector<std::uint32_t> characters;
  while (!text.empty()) {
    characters.push_back(gfx::take_character(text));
  }
  const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> layout(raqm_create(), raqm_destroy);
  raqm_set_text(layout.get(), characters.data(), characters.size());
  raqm_set_freetype_load_flags(layout.get(), shaped_load_flags);
  FT_Face face = nullptr;
  for (std::size_t at = 0; at < characters.size(); ++at) {
    // Letters join only within one font, so it is changed only when it must be.
    if (face == nullptr || (!is_emoji && FT_Get_Char_Index(face, characters[at]) == 0)) {
      FT_Face other = faces.with(characters[at], is_emoji);
      face = other != nullptr ? other : face != nullptr ? face : faces.with(U'?', false);
    }
    if (face == nullptr) {
      return {};
    }
    set_size(face, pixels);
    raqm_set_freetype_face_range(layout.get(), face, at, 1);
  }
  std::size_t count = 0;
  const raqm_glyph_t* glyphs =
      raqm_layout(layout.get()) ? raqm_get_glyphs(layout.get(), &count) : nullptr;
  return paint_glyphs({glyphs, count}, pixels);
}

}  // namespace

gfx::FontFinder system_fonts() {
  return {[](char32_t character) { return os::font_with(character, false); }, draw_shaped};
}

}  // namespace orbcade::client
