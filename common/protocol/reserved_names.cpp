#include "common/protocol/reserved_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "common/protocol/crypto.hpp"

namespace orbcade::protocol {
namespace {

// A ( stands for any opening bracket.
constexpr auto reserved_phrases = std::to_array<std::string_view>(
    {"bot(",        "botlevel",    "beginnerbot", "casualbot",   "skilledbot",
     "expertbot",   "masterbot",   "randombot",   "botanfanger", "botlocker",
     "botgeubt",    "botexperte",  "botmeister",  "zufallsbot",  "botprincipiante",
     "botinformal", "bothabil",    "botexperto",  "botmaestro",  "botalazar",
     "host",        "thehost",     "derhost",     "betreiber",   "derbetreiber",
     "anfitrion",   "elanfitrion", "admin",       "adrnin",      "administrator",
     "moderator",   "server",      "orbcade"});

// What is read as each of a to z: in ASCII, Cyrillic, Greek, small capitals, Cherokee and Lisu.
constexpr std::array<std::u32string_view, 26> look_alikes{U"4@АаΑαᴀɑᎪꓮ",
                                                          U"8ВвЬьбΒβʙßᏴᏏꓐ",
                                                          U"СсϹϲᴄᏟꓚ",
                                                          U"ԁᴅᎠꓓ",
                                                          U"3ЕеЄєΕεΣᴇᎬꓰ",
                                                          U"Ϝꜰꓝ",
                                                          U"9ԌɡɢᏀꓖ",
                                                          U"НнҺһΗʜᎻᏂꓧ",
                                                          U"1l|!ІіӀӏΙιɪıᎥꓲ",
                                                          U"ЈјᴊᎫꓙ",
                                                          U"КкΚκᴋᏦꓗ",
                                                          U"1I|!ІӀӏΙʟǀᏞꓡꓲ",
                                                          U"МмΜᴍᎷꓟ",
                                                          U"пΝηɴꓠ",
                                                          U"0ОоΟοσᴏᎾᎤꓳ〇",
                                                          U"РрΡρᴘᏢꓑ",
                                                          U"ԛ",
                                                          U"гʀᎡꓣ",
                                                          U"5$ЅѕꜱᏚᏕꓢ",
                                                          U"7+ТтΤτᴛᎢꓔ",
                                                          U"υμᴜꓴ",
                                                          U"ѴѵνᴠᏙꓦ",
                                                          U"ԜԝᴡᎳꓪ",
                                                          U"ХхΧχꓫ",
                                                          U"УуΥγʏꓬ",
                                                          U"2ΖᴢᏃꓜ"};

// Without accents, invisible marks, and wide, bold, circled or boxed forms.
std::vector<char32_t> bare_letters(std::string_view name) {
  const auto flags = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                    UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  const auto size = static_cast<utf8proc_ssize_t>(name.size());
  std::vector<utf8proc_int32_t> points(std::max<utf8proc_ssize_t>(
      0, utf8proc_decompose(unsigned_bytes(name), size, nullptr, 0, flags)));
  utf8proc_decompose(unsigned_bytes(name), size, points.data(), std::ssize(points), flags);
  for (utf8proc_int32_t& point : points) {
    for (const utf8proc_int32_t boxed_a : {0x1F150, 0x1F170, 0x1F1E6}) {
      point = point >= boxed_a && point < boxed_a + 26 ? point - boxed_a + 'A' : point;
    }
  }
  return {points.begin(), points.end()};
}

utf8proc_category_t category_of(char32_t point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(point));
}

bool is_letter(char32_t point) {
  const utf8proc_category_t category = category_of(point);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool reads_as(char32_t point, char wanted) {
  if (wanted == '(') {
    return point == '<' || category_of(point) == UTF8PROC_CATEGORY_PS;
  }
  return point == static_cast<char32_t>(wanted) ||
         point == static_cast<char32_t>(wanted - 'a' + 'A') ||
         look_alikes.at(wanted - 'a').find(point) != std::u32string_view::npos;
}

// The table covers ASCII and the everyday Greek and Cyrillic letters. Most other scripts have a
// ring or a stroke that would do for a Latin letter; ideographs and emoji are too wide.
bool may_read_as_anything(char32_t point) {
  const bool wide = utf8proc_charwidth(static_cast<utf8proc_int32_t>(point)) > 1;
  return point >= 0x80 && !wide && (point < 0x391 || point > 0x3C9) &&
         (point < 0x410 || point > 0x44F);
}

// Up to half of the phrase may be spelt with characters that the table does not judge.
bool begins_with(const std::vector<char32_t>& name, std::string_view phrase) {
  const std::size_t allowed = (phrase.size() - (phrase.ends_with('(') ? 1 : 0)) / 2;
  const std::size_t no_match = allowed + 1;
  // The fewest such characters with which the name so far spells each length of the phrase.
  std::vector<std::size_t> guesses(phrase.size() + 1, no_match);
  guesses[0] = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char32_t point = name[at];
    const bool passed_over = !is_letter(point);
    for (std::size_t length = phrase.size(); length > 0; --length) {
      const char wanted = phrase[length - 1];
      const bool guessed = may_read_as_anything(point) && (wanted != '(' || !is_letter(point));
      const std::size_t cost = reads_as(point, wanted) ? 0 : guessed ? 1 : no_match;
      guesses[length] = std::min(
          {passed_over ? guesses[length] : no_match, guesses[length - 1] + cost, no_match});
    }
    guesses[0] = passed_over ? guesses[0] : no_match;
    const bool word_ends = !is_letter(point) || at + 1 == name.size() || !is_letter(name[at + 1]);
    if (guesses.back() <= allowed && word_ends) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_reserved_name(std::string_view name) {
  const std::vector<char32_t> letters = bare_letters(name);
  return std::ranges::any_of(reserved_phrases,
                             [&](std::string_view phrase) { return begins_with(letters, phrase); });
}

}  // namespace orbcade::protocol
