// Exceptions whose messages are fit to show to a user.
#pragma once

#include <memory>
#include <stdexcept>

#include "common/core/message.hpp"

namespace orbcade {

class UserError : public std::runtime_error {
 public:
  explicit UserError(const Message& message)
      : runtime_error(message.text()), message_(std::make_shared<const Message>(message)) {}
  template <class First, class... Rest>
  UserError(const char* id, const First& first, const Rest&... rest)
      : UserError(Message(id, first, rest...)) {}

  const Message& message() const { return *message_; }

 private:
  // Shared, because copying an exception must not throw.
  std::shared_ptr<const Message> message_;
};

// Input from outside that cannot be used. The message names the cause and the place.
class BadInput : public UserError {
 public:
  using UserError::UserError;
};

inline Message message_of(const std::exception& fault) {
  const auto* known = dynamic_cast<const UserError*>(&fault);
  return known != nullptr ? known->message() : Message(std::string(fault.what()));
}

}  // namespace orbcade
