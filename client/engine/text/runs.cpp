#include "client/engine/text/runs.hpp"

#include <utf8proc.h>

#include "client/engine/text/utf8.hpp"

namespace orbcade::gfx {
namespace {

// Thai and its like have no spaces, and a line must be able to end somewhere.
constexpr int longest_word = 20;
constexpr char32_t as_emoji = 0xfe0f;

// From Hebrew to the scripts of Sumatra and India, their extensions, and presentation forms.
bool is_in_shaped_script(char32_t character) {
  return (character >= 0x590 && character < 0x1d00) ||
         (character >= 0xa800 && character < 0xac00) ||
         (character >= 0xfb1d && character < 0xfe00) || (character >= 0xfe70 && character < 0xfeff);
}

// Takes the first character off.
bool take_is_emoji(std::string_view& text) {
  const char32_t character = take_character(text);
  std::string_view rest = text;
  return (character >= 0x1f000 && character < 0x1fb00) ||
         (!rest.empty() && take_character(rest) == as_emoji);
}

TextRun leading_emoji(std::string_view text) {
  std::string_view rest = text;
  auto before = static_cast<utf8proc_int32_t>(take_character(rest));
  for (utf8proc_int32_t state = 0; !rest.empty();) {
    std::string_view after = rest;
    const auto next = static_cast<utf8proc_int32_t>(take_character(after));
    if (utf8proc_grapheme_break_stateful(before, next, &state)) {
      break;
    }
    before = next;
    rest = after;
  }
  return {text.substr(0, text.size() - rest.size()), true};
}

bool is_letter(char32_t character) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

}  // namespace

bool TextRun::is_from_the_right() const {
  std::string_view rest = text;
  const int kind =
      rest.empty()
          ? 0
          : utf8proc_get_property(static_cast<utf8proc_int32_t>(take_character(rest)))->bidi_class;
  return kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL;
}

TextRun leading_run(std::string_view text, RunLength length) {
  // All but a keycap's digit begin with a byte above ASCII, and most text is ASCII.
  if (text.empty() || ((text[0] & 0x80) == 0 && (text.size() < 2 || (text[1] & 0x80) == 0))) {
    return {};
  }
  if (std::string_view rest = text; take_is_emoji(rest)) {
    return leading_emoji(text);
  }
  std::size_t end = 0;
  int count = 0;
  for (std::string_view rest = text; !rest.empty(); ++count) {
    std::string_view ahead = rest;
    const char32_t character = take_character(rest);
    const bool is_joiner = character == 0x200c || character == 0x200d;
    if (length == RunLength::word && count >= longest_word && is_letter(character)) {
      break;
    }
    if (is_in_shaped_script(character) || (is_joiner && end != 0)) {
      end = text.size() - rest.size();
    } else if (end == 0 || length == RunLength::word || character < U' ' || is_letter(character) ||
               take_is_emoji(ahead)) {
      break;
    }
  }
  return {text.substr(0, end)};
}

}  // namespace orbcade::gfx
