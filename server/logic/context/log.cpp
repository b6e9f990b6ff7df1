#include "server/logic/context/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <atomic>

namespace orbcade::server::log {
namespace {

std::atomic<Level> lowest_level = Level::warning;
std::atomic<Format> line_format = Format::text;

spdlog::logger make_logger(const char* pattern) {
  spdlog::logger logger("orbcade", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger.set_pattern(pattern, spdlog::pattern_time_type::utc);
  return logger;
}

// As a JSON string.
std::string in_quotes(std::string_view text) {
  std::string line = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') {
      line += {'\\', letter};
    } else if (static_cast<unsigned char>(letter) < ' ') {
      line += fmt::format("\\u{:04x}", int{letter});
    } else {
      line += letter;
    }
  }
  return line + '"';
}

}  // namespace

void configure(Level lowest, Format format) {
  lowest_level = lowest;
  line_format = format;
}

void write(Level level, std::string_view event, Fields fields) {
  if (level < lowest_level) {
    return;
  }
  static spdlog::logger text_log = make_logger("%Y-%m-%dT%H:%M:%S.%eZ %l %v");
  static spdlog::logger json_log =
      make_logger(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","event":%v})");
  const bool json = line_format == Format::json;
  std::string line = json ? in_quotes(event) : std::string(event);
  for (const auto& [key, value] : fields) {
    line += json ? fmt::format(",\"{}\":{}", key, in_quotes(value))
                 : fmt::format(" {}={}", key, in_quotes(value));
  }
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  (json ? json_log : text_log).log(levels.at(static_cast<std::size_t>(level)), line);
}

}  // namespace orbcade::server::log
