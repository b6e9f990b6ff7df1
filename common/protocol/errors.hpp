// The protocol's Error, to and from a Message.
#pragma once

#include "common/core/message.hpp"
#include "orbcade/v1/protocol.pb.h"

namespace orbcade::protocol {

inline v1::ServerMessage error_message(v1::Error::Code code, const Message& message,
                                       bool fatal = false) {
  v1::ServerMessage sent;
  v1::Error& error = *sent.mutable_error();
  error.set_code(code);
  error.set_message(message.text());
  error.set_fatal(fatal);
  error.set_id(message.id());
  for (const Message& argument : message.arguments()) {
    v1::Error::Argument& part = *error.add_arguments();
    part.set_text(argument.text());
    part.set_id(argument.arguments().empty() ? argument.id() : "");
  }
  return sent;
}

inline Message message_in(const v1::Error& error) {
  std::vector<Message> arguments;
  for (const v1::Error::Argument& part : error.arguments()) {
    arguments.emplace_back(part.id(), std::vector<Message>{}, part.text());
  }
  return {error.id(), std::move(arguments), error.message()};
}

}  // namespace orbcade::protocol
