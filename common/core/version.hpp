// The release that this program was built from.
#pragma once

#include <string_view>

namespace orbcade {

std::string_view version();

}  // namespace orbcade
