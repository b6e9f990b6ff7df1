// The client's log: it goes to stderr, and its latest lines are kept for a bug report.
#pragma once

#include <string>

namespace orbcade::client {

void start_log();
void write_log(std::string_view line);
std::string recent_log();

}  // namespace orbcade::client
