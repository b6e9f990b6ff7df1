// What chat programs, mail and people put in and around an invite, a code or a key.
#pragma once

#include <string>
#include <string_view>

namespace orbcade::protocol {

// Without invisible characters and Markdown's backslashes, and with plain forms for wide letters,
// odd spaces and ellipses. Bytes that are not UTF-8 stay as they are.
std::string plain_form(std::string_view text);

// Without the spaces, quotes, brackets, emphasis and punctuation at either end.
std::string_view unwrapped(std::string_view text);

}  // namespace orbcade::protocol
