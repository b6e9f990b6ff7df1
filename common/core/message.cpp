#include "common/core/message.hpp"

#include <fmt/args.h>

namespace orbcade {

std::string Message::in_english() const {
  std::vector<std::string> texts;
  texts.reserve(arguments_.size());
  for (const Message& argument : arguments_) {
    texts.push_back(argument.text());
  }
  return fill_blanks(id_, texts);
}

std::string fill_blanks(std::string_view pattern, std::span<const std::string> arguments) {
  if (arguments.empty()) {
    return std::string(pattern);
  }
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const std::string& argument : arguments) {
    values.push_back(argument);
  }
  return fmt::vformat(pattern, values);
}

}  // namespace orbcade
