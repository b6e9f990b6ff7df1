#include "common/replay/json_fields.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/core/error.hpp"

namespace orbcade::replay {
namespace {

// Whether it is a whole number that std::int64_t holds, however it was written.
bool fits_64_bits(const Json& value) {
  if (value.is_number_float()) {
    const auto real = value.get<double>();
    return std::trunc(real) == real && std::fabs(real) < 0x1p63;
  }
  return value.is_number_unsigned() ? value.get<std::uint64_t>() <= INT64_MAX : value.is_number();
}

}  // namespace

Json parse_object(std::string_view line, Json* id) {
  if (line.size() > max_line_bytes) {
    throw BadInput(fmt::format("the line is longer than the limit of {} bytes", max_line_bytes));
  }
  std::string key;
  const auto watch = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > max_json_depth) {
      throw BadInput(fmt::format("the line nests deeper than the limit of {}", max_json_depth));
    }
    if (event == Json::parse_event_t::key) {
      key = parsed;
    } else if (event == Json::parse_event_t::value && depth == 1 && key == "id" && id != nullptr) {
      *id = parsed;
    }
    return true;
  };
  try {
    Json object = Json::parse(line, watch);
    if (!object.is_object()) {
      throw BadInput("the line is not a JSON object");
    }
    return object;
  } catch (const Json::parse_error& fault) {
    const std::string_view rest = line.substr(std::min(fault.byte - 1, line.size()));
    if (!rest.starts_with("NaN") && !rest.starts_with("Infinity")) {
      throw BadInput(fmt::format("the line is not valid JSON, at column {}", fault.byte));
    }
  } catch (const Json::out_of_range&) {  // NOLINT(bugprone-empty-catch): it is named below
  }
  throw BadInput(fmt::format("\"{:.40}\" is not a finite number", key));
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
  if (!fits_64_bits(value) || value.get<std::int64_t>() < low || value.get<std::int64_t>() > high) {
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
