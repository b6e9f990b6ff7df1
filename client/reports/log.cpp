#include "client/reports/log.hpp"

#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace orbcade::client {

void start_log() {
  constexpr std::size_t kept_lines = 1000;
  spdlog::set_default_logger(std::make_shared<spdlog::logger>(
      "",
      spdlog::sinks_init_list{std::make_shared<spdlog::sinks::stderr_sink_mt>(),
                              std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(kept_lines)}));
  spdlog::set_pattern("%T.%e %L %v");
}

void write_log(std::string_view line) {
  spdlog::log(spdlog::level::info, line);
}

std::string recent_log() {
  std::string text;
  for (const spdlog::sink_ptr& sink : spdlog::default_logger()->sinks()) {
    if (auto* kept = dynamic_cast<spdlog::sinks::ringbuffer_sink_mt*>(sink.get())) {
      for (const std::string& line : kept->last_formatted()) {
        text += line;
      }
    }
  }
  return text;
}

}  // namespace orbcade::client
