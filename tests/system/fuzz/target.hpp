// A fuzz target: a parser, inputs to start from, and what must hold for any input at all.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.hpp"

namespace orbcade::fuzz {

// Protobuf inputs are also changed a field at a time, which keeps their lengths right.
enum class Shape : bool { bytes, protobuf };

struct Target {
  std::string_view name;
  Shape shape = Shape::bytes;
  std::size_t max_bytes = 0;
  std::vector<std::string> (*seeds)() = nullptr;
  // Returns false for an input that the parser refused. Any exception is a finding.
  bool (*run)(std::string_view input) = nullptr;
};

extern const Target replay_target;
extern const Target replay_text_target;
extern const Target level_target;
extern const Target frames_target;
extern const Target websocket_target;
extern const Target invite_target;
extern const Target sim_target;
extern const Target config_target;
extern const Target client_messages_target;
extern const Target server_messages_target;

inline void expect(bool holds, std::string_view rule) {
  if (!holds) {
    throw std::logic_error("it is not true that " + std::string(rule));
  }
}

// BadInput is the one way in which a parser may refuse.
bool accepts(const auto& parse) {
  try {
    parse();
    return true;
  } catch (const BadInput& fault) {
    expect(*fault.what() != '\0', "a refusal says why");
    return false;
  }
}

}  // namespace orbcade::fuzz
