#include "common/wire/user_text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <vector>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/core/utf8.hpp"
#include "common/wire/crypto.hpp"

namespace orbcade::wire {
namespace {

using CodePoints = std::vector<utf8proc_int32_t>;

constexpr int max_marks_in_a_row = 4;
constexpr utf8proc_int32_t zero_width_non_joiner = 0x200C;
constexpr utf8proc_int32_t zero_width_joiner = 0x200D;

CodePoints normalised(std::string_view text, int options, std::string_view what) {
  const auto flags = static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto size = static_cast<utf8proc_ssize_t>(text.size());
  utf8proc_ssize_t count = utf8proc_decompose(unsigned_bytes(text), size, nullptr, 0, flags);
  if (count < 0) {
    throw BadInput(fmt::format("{} is not valid UTF-8", what));
  }
  CodePoints points(count);
  count = utf8proc_decompose(unsigned_bytes(text), size, points.data(), count, flags);
  points.resize(utf8proc_normalize_utf32(points.data(), count, flags));
  return points;
}

std::string to_utf8(const CodePoints& points) {
  std::string text;
  for (const utf8proc_int32_t point : points) {
    append_utf8(text, static_cast<char32_t>(point));
  }
  return text;
}

bool is_forbidden(utf8proc_int32_t point) {
  switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_CF:
      // Persian, Indic scripts and emoji need these two.
      return point != zero_width_joiner && point != zero_width_non_joiner;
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

std::string clean_text(std::string_view text, int max_characters, std::string_view what) {
  CodePoints kept;
  int marks = 0;
  for (const utf8proc_int32_t point : normalised(trimmed(text), 0, what)) {
    const utf8proc_category_t category = utf8proc_category(point);
    if (is_forbidden(point)) {
      throw BadInput(fmt::format("{} has a control or direction character, U+{:04X}", what, point));
    }
    marks = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME ? marks + 1 : 0;
    if (marks > max_marks_in_a_row) {
      throw BadInput(fmt::format("{} piles too many accents on one letter", what));
    }
    if (category != UTF8PROC_CATEGORY_ZS) {
      kept.push_back(point);
    } else if (!kept.empty() && kept.back() != ' ') {
      kept.push_back(' ');
    }
  }
  if (!kept.empty() && kept.back() == ' ') {
    kept.pop_back();
  }
  if (static_cast<int>(kept.size()) > max_characters) {
    throw BadInput(
        fmt::format("{} has {} characters; the limit is {}", what, kept.size(), max_characters));
  }
  std::string clean = to_utf8(kept);
  if (name_key(clean).empty()) {
    throw BadInput(fmt::format("{} is empty", what));
  }
  return clean;
}

std::string clean_name(std::string_view name) {
  return clean_text(name, max_name_characters, "the name");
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

}  // namespace orbcade::wire
