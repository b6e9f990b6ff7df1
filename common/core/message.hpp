// Something to tell a person, kept in parts so that it can be translated where it is shown.
#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orbcade {

class Message {
 public:
  Message() = default;
  // The id is the English with {} for each argument, as in a gettext catalogue. An argument is
  // translated only if it is a Message itself.
  template <class... Arguments>
  Message(const char* id, const Arguments&... arguments)
      : id_(id), arguments_{as_argument(arguments)...}, text_(in_english()) {}
  // With no id: it reads the same in every language.
  Message(std::string text) : text_(std::move(text)) {}
  // One that has come over the network, with its sender's English.
  Message(std::string id, std::vector<Message> arguments, std::string text)
      : id_(std::move(id)), arguments_(std::move(arguments)), text_(std::move(text)) {}

  const std::string& id() const { return id_; }
  std::span<const Message> arguments() const { return arguments_; }
  // In English.
  const std::string& text() const { return text_; }

 private:
  static Message as_argument(const Message& phrase) { return phrase; }
  template <class Value>
  static Message as_argument(const Value& value) {
    return {fmt::format("{}", value)};
  }

  std::string in_english() const;

  std::string id_;
  std::vector<Message> arguments_;
  std::string text_;
};

// Throws fmt::format_error if the pattern has more blanks than there are arguments.
std::string fill_blanks(std::string_view pattern, std::span<const std::string> arguments);

}  // namespace orbcade
