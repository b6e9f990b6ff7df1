// The names that would pass for one of the server's bots, or for its host.
#pragma once

#include <string_view>

namespace orbcade::protocol {

// Whether the name begins as they are shown in any of the game's languages, whatever its case,
// accents, spacing and look-alike letters.
bool is_reserved_name(std::string_view name);

}  // namespace orbcade::protocol
