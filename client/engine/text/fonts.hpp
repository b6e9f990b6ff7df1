// The typefaces Inter, by the Inter Project Authors, and Lobster Two, by Pablo Impallari. Both are
// under the SIL Open Font License 1.1.
#pragma once

#include <string_view>

namespace orbcade::gfx {

extern const std::string_view inter_medium;
extern const std::string_view inter_bold;
extern const std::string_view inter_black;
extern const std::string_view lobster_two;
// As they came with the font files that this program was built from.
extern const std::string_view inter_licence;
extern const std::string_view lobster_two_licence;

}  // namespace orbcade::gfx
