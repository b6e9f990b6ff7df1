// Reading JSON lines that people have typed. Everything here throws BadInput, naming the field.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace orbcade::replay {

using Json = nlohmann::ordered_json;

inline constexpr std::size_t max_line_bytes = 64 << 10;
inline constexpr int max_json_depth = 16;

// A comment starts with # or //.
bool is_blank_or_comment(std::string_view line);
// One object, within the limits above, with its keys in lower case. A comment may follow it. `id`
// gets the value of "id", even if a later part is bad.
Json parse_object(std::string_view line, Json* id = nullptr);
// Bytes that are not UTF-8 are replaced rather than thrown at.
std::string to_line(const Json& object);

const Json& member(const Json& object, const std::string& key);
std::int64_t integer_member(const Json& object, const std::string& key, std::int64_t low,
                            std::int64_t high);
std::string text_member(const Json& object, const std::string& key);

}  // namespace orbcade::replay
