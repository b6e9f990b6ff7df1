// The server's log, on stderr. It keeps spdlog's heavy headers out of everything else.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

namespace orbcade::server::log {

enum class Level { info, warning, error, off };
enum class Format { text, json };

// Until this is called, only warnings and errors show, as text.
void configure(Level lowest, Format format);

// Values may be anybody's text: they are quoted, so none can forge a line or a field.
using Fields = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void write(Level level, std::string_view event, Fields fields);

inline void info(std::string_view event, Fields fields = {}) {
  write(Level::info, event, fields);
}
inline void warning(std::string_view event, Fields fields = {}) {
  write(Level::warning, event, fields);
}
inline void error(std::string_view event, Fields fields = {}) {
  write(Level::error, event, fields);
}

}  // namespace orbcade::server::log
