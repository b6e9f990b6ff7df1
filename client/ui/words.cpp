#include "client/ui/words.hpp"

namespace orbcade::ui {
namespace {

Language current_language = Language::english;

}  // namespace

void set_language(Language language) {
  current_language = language;
}

std::string_view tr(std::string_view english) {
  return english;
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
    digits.insert(end - 3, current_language == Language::english ? "," : ".");
  }
  return digits;
}

std::string clock_text(int seconds) {
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace orbcade::ui
