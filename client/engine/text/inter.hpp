// The Inter typeface, by the Inter Project Authors, under the SIL Open Font License 1.1.
#pragma once

#include <string_view>

namespace orbcade::gfx {

extern const std::string_view inter_medium;
extern const std::string_view inter_bold;
extern const std::string_view inter_black;
// As it came with the font files that this program was built from.
extern const std::string_view inter_licence;

}  // namespace orbcade::gfx
