// The Canvas's text: measuring, fitting, wrapping and placing glyphs on whole pixels.
#include <utility>
#include "client/engine/gfx/canvas.hpp"
#include "client/engine/text/runs.hpp"
#include "client/engine/text/typeface.hpp"
#include "client/engine/text/utf8.hpp"

namespace orbcade::gfx {
namespace {

constexpr int max_glyph_pixels = 320;
// Above this size a third of a pixel makes no difference that can be seen.
constexpr int max_phased_pixels = 28;
constexpr float line_height = 1.42F;
constexpr float least_fit = 0.7F;

int glyph_pixels(const TextStyle& style, float scale) {
  return std::clamp(static_cast<int>(std::lrint(style.size * scale)), 1, max_glyph_pixels);
}

// Heavy type with a shadow stands out from the page, and is lit from above.
bool is_lettering(const TextStyle& style) {
  return style.shadow && style.weight >= Weight::heavy;
}

// Large lettering is set in the display typeface, unless it is a number that counts.
Weight face_of(const TextStyle& style) {
  return is_lettering(style) && style.size >= 24 && !style.tabular ? Weight::display : style.weight;
}

// Japanese and Chinese have no spaces: a line may break before any character but a closing mark, a
// small kana or a long vowel's bar, unless it comes after an opening mark.
bool may_break_between(char32_t before, char32_t after) {
  constexpr char32_t first_ideographic = 0x3000;
  constexpr std::u32string_view never_first =
      U"、。！？：・）」』…ーぁぃぅぇぉっゃゅょァィゥェォッャュョ";
  constexpr std::u32string_view never_last = U"（「『";
  return after >= first_ideographic && never_first.find(after) == never_first.npos &&
         never_last.find(before) == never_last.npos;
}

struct Letter {
  char32_t character;
  float step;   // in ems, to the next one
  TextRun run;  // if it stands for one
};

// Takes the first letter off a text that is not empty.
Letter take_letter(Typeface& typeface, std::string_view& text, const TextStyle& style,
                   RunLength length = RunLength::phrase) {
  if (const TextRun run = leading_run(text, length); !run.text.empty() && typeface.draws_runs()) {
    text.remove_prefix(run.text.size());
    // A line may end before one, as before an ideograph.
    return {U'\uFFFC', typeface.advance(run.text), run};
  }
  const auto take = [&style](std::string_view& from) {
    const char32_t character = take_character(from);
    return style.tabular && character >= U'0' && character <= U'9' ? Typeface::tabular(character)
                                                                   : character;
  };
  const char32_t character = take(text);
  std::string_view rest = text;
  const float kerning = rest.empty() ? 0 : typeface.kerning(character, take(rest), face_of(style));
  // Large type is set tighter, as Inter's designer advises, but its words must still stand apart.
  const float tracking = character == U' '                   ? 0.03F
                         : face_of(style) == Weight::display ? 0.012F
                         : style.size >= 26                  ? -0.015F
                                                             : -0.003F;
  return {character, typeface.advance(character, face_of(style)) + kerning + tracking};
}

}  // namespace

float Canvas::text_width(std::string_view line, const TextStyle& style) {
  float ems = 0;
  while (!line.empty()) {
    ems += take_letter(*typeface_, line, style).step;
  }
  const float scale = state_.transform.scale;
  return ems * static_cast<float>(glyph_pixels(style, scale)) / scale;
}

float Canvas::caret_offset(std::string_view line, std::size_t position, const TextStyle& style) {
  for (std::string_view rest = line; line.size() - rest.size() < position;) {
    const std::size_t start = line.size() - rest.size();
    const TextRun run = take_letter(*typeface_, rest, style).run;
    if (position <= start + run.text.size() && run.is_from_the_right()) {
      return text_width(line.substr(0, start + run.text.size()), style) -
             text_width(line.substr(start, position - start), style);
    }
  }
  return text_width(line.substr(0, position), style);
}

void Canvas::add_glyphs(std::string_view line, Vec2 pen, int pixels, const TextStyle& style,
                        bool is_shadow) {
  const float em = static_cast<float>(pixels) * style.zoom;
  const bool crisp = style.zoom == 1;
  const int phases = pixels <= max_phased_pixels ? Typeface::phases : 1;
  pen.y = crisp ? std::round(pen.y) : pen.y;
  while (!line.empty() && pen.x < state_.clip.right()) {
    const auto [character, step, run] = take_letter(*typeface_, line, style);
    const float left = std::exchange(pen.x, pen.x + step * em);
    if (character <= U' ' || pen.x + em < state_.clip.x || (run.is_emoji && is_shadow)) {
      continue;
    }
    const int phase =
        crisp ? static_cast<int>((left - std::floor(left)) * static_cast<float>(phases)) : 0;
    const Atlas::Entry glyph =
        run.text.empty() ? typeface_->glyph(character, face_of(style), pixels, phase, *atlas_)
                         : typeface_->picture(run.text, pixels, *atlas_);
    const Vec2 corner = Vec2{crisp ? std::floor(left) : left, pen.y} + glyph.bearing * style.zoom;
    const Rect box{corner.x, corner.y, glyph.texels.w * style.zoom, glyph.texels.h * style.zoom};
    const auto ink = [&](float y) {
      return style.colour.lighter(0.75F * std::clamp((pen.y - y) / em - 0.1F, 0.0F, 1.0F));
    };
    add_image(glyph.texels, box,
              run.is_emoji          ? Fill(white.faded(style.colour.a))
              : is_lettering(style) ? Fill(ink(box.y), ink(box.bottom()))
                                    : style.colour,
              0, nullptr);
  }
}

float Canvas::text(std::string_view line, Vec2 at, const TextStyle& style) {
  const float scale = state_.transform.scale;
  TextStyle fitted = style;
  fitted.weight = face_of(style);
  float width = text_width(line, style);
  std::string cut;
  if (style.max_width > 0 && width > style.max_width) {
    const float share = std::max(least_fit, style.max_width / width);
    fitted.size = std::floor(static_cast<float>(glyph_pixels(style, scale)) * share) / scale;
    width = text_width(line, fitted);
    if (width > style.max_width + 1) {
      std::size_t end = 0;
      width = text_width("…", fitted);
      while (end < line.size()) {
        const std::size_t next = next_character(line, end);
        const float more = text_width(line.substr(end, next - end), fitted);
        if (width + more > style.max_width) {
          break;
        }
        width += more;
        end = next;
      }
      note_overflow(line);
      cut = std::string(line.substr(0, end)) + "…";
      line = cut;
    }
  }
  width *= style.zoom;
  const int pixels = glyph_pixels(fitted, scale);
  const float em = static_cast<float>(pixels) * style.zoom;
  const Vec2 pen =
      state_.transform.to_outer(at - Vec2{width * static_cast<float>(style.align) / 2, 0}) +
      Vec2{0, em * Typeface::cap_height / 2};
  if (pen.y + em < state_.clip.y || pen.y - em > state_.clip.bottom()) {
    return width;
  }
  if (pen.x < -1 || pen.x + width * scale > list_.size.x + 1) {
    note_overflow(line);
  }
  if (style.shadow) {
    const float depth = std::max(1.0F, em * 0.06F);
    TextStyle side = fitted;
    side.shadow = false;
    side.colour = black.faded(0.45F * style.colour.a);
    add_glyphs(line, pen + Vec2{0, is_lettering(style) ? depth * 1.7F : depth}, pixels, side, true);
    if (is_lettering(style)) {
      side.colour = mix(style.colour.darker(0.5F), rgb(0x3a1d6e, style.colour.a), 0.3F);
      add_glyphs(line, pen + Vec2{0, depth}, pixels, side, true);
      add_glyphs(line, pen + Vec2{0, depth / 2}, pixels, side, true);
    }
  }
  add_glyphs(line, pen, pixels, fitted);
  return width;
}

std::vector<std::string_view> Canvas::wrap(std::string_view words, float width,
                                           const TextStyle& style) {
  const float scale = state_.transform.scale;
  const float em = static_cast<float>(glyph_pixels(style, scale)) / scale;
  std::vector<std::string_view> lines;
  while (!words.empty()) {
    std::size_t end = 0;
    std::size_t last_break = 0;
    float used = 0;
    char32_t before = 0;
    while (end < words.size() && words[end] != '\n') {
      std::string_view rest = words.substr(end);
      const auto [character, step, run] = take_letter(*typeface_, rest, style, RunLength::word);
      if (may_break_between(std::exchange(before, character), character) || character == U' ') {
        last_break = end;
      }
      used += step * em;
      if (used > width && end > 0) {
        end = last_break > 0 ? last_break : end;
        break;
      }
      end = words.size() - rest.size();
    }
    lines.push_back(words.substr(0, end));
    const bool at_break = end < words.size() && (words[end] == ' ' || words[end] == '\n');
    words.remove_prefix(end + (at_break ? 1 : 0));
  }
  return lines;
}

float Canvas::paragraph(std::string_view words, const Rect& area, const TextStyle& style) {
  const float step = style.size * line_height;
  Vec2 at = area.at(static_cast<float>(style.align) / 2, 0) + Vec2{0, step / 2};
  const std::vector<std::string_view> lines = wrap(words, area.w, style);
  if (lines.size() > 1 && step * (static_cast<float>(lines.size()) - 0.5F) > area.h) {
    note_overflow(words);
  }
  for (const std::string_view line : lines) {
    text(line, at, style);
    at.y += step;
  }
  return step * static_cast<float>(lines.size());
}

float Canvas::paragraph_height(std::string_view words, float width, const TextStyle& style) {
  return style.size * line_height * static_cast<float>(wrap(words, width, style).size());
}

}  // namespace orbcade::gfx
