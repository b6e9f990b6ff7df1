#include "common/replay/json_fields.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"

namespace orbcade::replay {

Json parse_object(std::string_view line) {
  if (line.size() > max_line_bytes) {
    throw BadInput(fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
  }
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > max_json_depth) {
      throw BadInput(fmt::format("the line nests deeper than the limit of {}", max_json_depth));
    }
    return true;
  };
  try {
    Json object = Json::parse(line, limit_depth);
    if (!object.is_object()) {
      throw BadInput("the line is not a JSON object");
    }
    return object;
  } catch (const Json::parse_error& fault) {
    throw BadInput(fmt::format("the line is not valid JSON, at column {}", fault.byte));
  } catch (const Json::out_of_range&) {
    throw BadInput("a number on the line is too large to be finite");
  }
}

std::string to_line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

const Json& member(const Json& object, const std::string& key) {
  if (!object.is_object() || !object.contains(key)) {
    throw BadInput(fmt::format("\"{}\" is missing", key));
  }
  return object[key];
}

std::int64_t integer_member(const Json& object, const std::string& key, std::int64_t low,
                            std::int64_t high) {
  const Json& value = member(object, key);
  if (!value.is_number_integer() || value.get<double>() < static_cast<double>(low) ||
      value.get<double>() > static_cast<double>(high)) {
    throw BadInput(fmt::format("\"{}\" must be a whole number from {} to {}", key, low, high));
  }
  return value.get<std::int64_t>();
}

std::string text_member(const Json& object, const std::string& key) {
  const Json& value = member(object, key);
  if (!value.is_string()) {
    throw BadInput(fmt::format("\"{}\" must be text, in quotes", key));
  }
  return value.get<std::string>();
}

}  // namespace orbcade::replay
