// Settings from the environment, where a slip would otherwise pass in silence.
#pragma once

#include <optional>

#include "server/ops/config/config.hpp"

namespace orbcade::server {

// Without the carriage return and the quotes that an env file can leave. From the file that
// NAME_FILE names, if `may_be_in_file`. Nothing if it is unset or empty. Throws BadInput.
std::optional<std::string> variable_value(const Variables& variables, const std::string& name,
                                          bool may_be_in_file);

// Throws BadInput for one that was surely meant to be a setting's.
void check_variable_names(const Variables& variables);

std::size_t edit_distance(std::string_view from, std::string_view to);

}  // namespace orbcade::server
