#include "common/protocol/user_text.hpp"

#include <fmt/core.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <span>
#include <vector>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/crypto.hpp"
#include "common/protocol/reserved_names.hpp"

namespace orbcade::protocol {
namespace {

using CodePoints = std::vector<utf8proc_int32_t>;

constexpr int max_marks_in_a_row = 4;
constexpr utf8proc_int32_t zero_width_non_joiner = 0x200C;
constexpr utf8proc_int32_t zero_width_joiner = 0x200D;
constexpr utf8proc_int32_t right_to_left_override = 0x202E;
constexpr utf8proc_int32_t black_flag = 0x1F3F4;
constexpr utf8proc_int32_t first_tag = 0xE0020;
constexpr utf8proc_int32_t cancel_tag = 0xE007F;

CodePoints normalised(std::string_view text, int options, const char* what) {
  const auto flags = static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto size = static_cast<utf8proc_ssize_t>(text.size());
  utf8proc_ssize_t count = utf8proc_decompose(unsigned_bytes(text), size, nullptr, 0, flags);
  if (count < 0) {
    throw BadInput("{} is not valid UTF-8", Message(what));
  }
  CodePoints points(count);
  count = utf8proc_decompose(unsigned_bytes(text), size, points.data(), count, flags);
  points.resize(utf8proc_normalize_utf32(points.data(), count, flags));
  return points;
}

std::string to_utf8(const CodePoints& points) {
  std::string text;
  utf8::utf32to8(points.begin(), points.end(), std::back_inserter(text));
  return text;
}

// Persian, Indic scripts and emoji need these two.
bool is_joiner(utf8proc_int32_t point) {
  return point == zero_width_joiner || point == zero_width_non_joiner;
}

bool is_tag(utf8proc_int32_t point) {
  return point >= first_tag && point <= cancel_tag;
}

// Beside spaces: the empty braille cell, two Hangul fillers and the null notehead.
bool is_space(utf8proc_int32_t point) {
  return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS || point == '\t' || point == 0x2800 ||
         point == 0x3164 || point == 0xFFA0 || point == 0x1D159;
}

bool shows_alone(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  return !is_space(point) && utf8proc_get_property(point)->ignorable == 0 &&
         category != UTF8PROC_CATEGORY_MN && category != UTF8PROC_CATEGORY_ME;
}

// The length of the flag, such as Scotland's, that `points` start with; or 0.
std::size_t flag_length(std::span<const utf8proc_int32_t> points) {
  constexpr std::size_t longest = 9;
  if (points.front() != black_flag) {
    return 0;
  }
  for (std::size_t at = 1; at < std::min(points.size(), longest) && is_tag(points[at]); ++at) {
    if (points[at] == cancel_tag) {
      return at + 1;
    }
  }
  return 0;
}

// Text that is copied from a page or a message brings invisible marks with it. An override is not
// one of them: without it, the text would not read as its writer saw it.
std::string without_stray_marks(const CodePoints& points) {
  CodePoints kept;
  std::size_t end_of_flag = 0;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const utf8proc_int32_t point = points[at];
    end_of_flag = std::max(end_of_flag, at + flag_length(std::span(points).subspan(at)));
    const bool invisible = utf8proc_category(point) == UTF8PROC_CATEGORY_CF &&
                           utf8proc_get_property(point)->ignorable != 0;
    if (!invisible || at < end_of_flag || is_joiner(point) || point == right_to_left_override) {
      kept.push_back(is_space(point) ? ' ' : point);
    }
  }
  return to_utf8(kept);
}

bool is_forbidden(utf8proc_int32_t point) {
  switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_CF:
      return !is_joiner(point) && !is_tag(point);
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return true;
    default:
      return false;
  }
}

}  // namespace

std::string clean_text(std::string_view text, int max_characters, const char* what) {
  CodePoints kept;
  int marks = 0;
  const std::string visible = without_stray_marks(normalised(text, 0, what));
  for (const utf8proc_int32_t point : normalised(trimmed(visible), 0, what)) {
    const utf8proc_category_t category = utf8proc_category(point);
    if (is_forbidden(point)) {
      throw BadInput("{} has a control or direction character, {}", Message(what),
                     fmt::format("U+{:04X}", point));
    }
    marks = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME ? marks + 1 : 0;
    if (marks > max_marks_in_a_row) {
      throw BadInput("{} piles too many accents on one letter", Message(what));
    }
    if (point != ' ' || kept.back() != ' ') {
      kept.push_back(point);
    }
  }
  if (static_cast<int>(kept.size()) > max_characters) {
    throw BadInput("{} has {} characters; the limit is {}", Message(what), kept.size(),
                   max_characters);
  }
  if (std::ranges::none_of(kept, shows_alone)) {
    throw BadInput("{} is empty", Message(what));
  }
  return to_utf8(kept);
}

std::string clean_name(std::string_view name) {
  return clean_text(name, max_name_characters, "the name");
}

std::string account_name(std::string_view asked, bool has_account, std::string_view server_name) {
  constexpr std::string_view person = "Player";
  if (has_account && std::ranges::none_of(normalised(asked, 0, "the name"), shows_alone)) {
    return std::string(person);
  }
  std::string name = clean_name(asked);
  if (!is_reserved_name(name) && name_key(name) != name_key(server_name)) {
    return name;
  }
  // "Player" goes before the name, because a narrow label cuts off the end.
  CodePoints points = normalised(name, 0, "the name");
  points.resize(std::min(points.size(), max_name_characters - person.size() - 3));
  return clean_name(fmt::format("{} \"{}\"", person, to_utf8(points)));
}

std::string name_key(std::string_view name) {
  CodePoints points =
      normalised(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, "the name");
  std::erase(points, ' ');
  return to_utf8(points);
}

std::string numbered_name(std::string_view name, int number) {
  const std::string suffix = " " + std::to_string(number);
  CodePoints points = normalised(name, 0, "the name");
  points.resize(std::min(points.size(), max_name_characters - suffix.size()));
  return clean_name(to_utf8(points) + suffix);
}

}  // namespace orbcade::protocol
